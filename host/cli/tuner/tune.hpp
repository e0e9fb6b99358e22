// lanepack tune
#pragma once

#include <string>

#include "common/target_options.hpp"
#include "lanepack/tuner.hpp"

namespace lanepack::cli {

struct tune_options {
  tuning_task task;
  double budget = 60;
  bool dry_run = false;
  bool as_json = false;

  std::string offline;
  std::string source;
  std::string build_options;
};

/// `lanepack tune`: times variants on the device, and saves the fastest.
void tune(const target_options& target, const tune_options& options);

/// `lanepack tune --offline`: ranks variants for an Intel GPU that is not here. It executes them if
/// the simulator can, and otherwise only compiles them.
void tune_offline(const variant& forced, const tune_options& options);

}  // namespace lanepack::cli
