// lanepack run
#pragma once

#include <string>
#include <vector>

#include "target_options.hpp"

namespace lanepack::cli {

struct run_options {
  bool intel = false;
  std::string like;
  bool check = false;
  bool check_shuffles = false;
  bool lockstep = false;
  unsigned seed = 1;
  std::vector<std::string> command;
};

/// Becomes the command, under the layer, unless it has findings to wait for. If the command cannot
/// start, returns a shell's status.
int run_under_layer(const target_options& target, const run_options& options);

/// The option of `lanepack run` that calls `report_layer`.
constexpr const char* report_option = "--report-layer";

/// Says what the layer does for each device, if this process has it. Returns the exit status.
int report_layer();

}  // namespace lanepack::cli
