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

}  // namespace lanepack::cli
