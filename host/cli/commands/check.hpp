// lanepack check: every subgroup operation against a reference, on this device.
#pragma once

#include "common/target_options.hpp"

namespace lanepack::cli {

struct check_options {
  bool quick = false;
  bool full = false;
};

/// Prints a table, and throws after it if any case failed.
void check(const target_options& target, const check_options& options);

}  // namespace lanepack::cli
