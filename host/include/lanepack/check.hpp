// Trying a device's subgroups, as `lanepack devices` and `lanepack check` do. See
// docs/subgroups.md.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lanepack/engine.hpp"

namespace lanepack {

/// Whether a back end ran a small kernel rightly at one width. One that did not is never used.
struct probe_verdict {
  std::string backend;
  unsigned width = 0;
  bool passed = false;
  /// Why not, in one line.
  std::string reason;
  /// The driver is wrong with short subgroups or branches, so your kernels get this only if forced.
  bool whole_subgroups_only = false;
};

/// Every back end and width of subgroups that the device may have, likeliest to be fastest first.
/// Probes those not yet tried.
std::vector<probe_verdict> probe_device(const engine& owner);

/// The OpenCL C of that small kernel, which needs no include directory.
std::string probe_program();

enum class check_depth {
  /// One program for each back end and width.
  quick,
  /// Every form of each operation on `uint`, and one other type.
  usual,
  /// Every type, and more shapes of work-group.
  full,
};

struct check_report {
  /// A case is one operation, in one form, on one type and one shape of work-group.
  struct cases {
    size_t passed = 0;
    size_t failed = 0;
  };
  struct row : probe_verdict {
    /// In the order of `families`.
    std::vector<cases> by_family;
  };

  /// How many the check builds in all.
  size_t programs = 0;
  /// The families of operations, such as "movement".
  std::vector<std::string> families;
  /// The back ends and widths that failed the probe, and so are not checked.
  std::vector<probe_verdict> skipped;
  /// Those checked so far.
  std::vector<row> rows;
  /// What went wrong; empty if the device passed. A wrong result has a table of its subgroup.
  std::vector<std::string> failures;
};

/// Runs every subgroup operation against a reference, on each back end and width that the engine
/// allows. `progress` sees the report before the first row, and after each. It runs in this
/// process, so a driver that hangs or crashes does so here.
check_report check_device(const engine& owner, check_depth depth = check_depth::usual,
                          const std::function<void(const check_report&)>& progress = {});

}  // namespace lanepack
