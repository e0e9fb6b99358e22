// A way to run an algorithm: a back end, a width and a tile shape.
#pragma once

#include <string>
#include <vector>

namespace lanepack {

/// Where a variant is forced, an empty or zero field is left for lanepack to choose.
struct variant {
  /// "khr_ballot", "khr", "intel", "ptx", "amdgcn", "emulated" or, on CPUs, "vector".
  std::string backend;
  /// Lanes in a subgroup, or in a vector.
  unsigned width = 0;
  /// Work-items in a work-group.
  unsigned work_group = 0;
  /// Consecutive items that a lane takes at a time.
  unsigned run = 0;
  /// Runs that a lane takes from each tile.
  unsigned rows = 0;
  /// Earlier tiles that a work-group polls at a time.
  unsigned window = 0;
  /// Where the choice came from. Ignored where a variant is forced.
  std::string reason;
};

/// For example "ptx/32, tile 128 x 16 x 4": work-group, rows and run.
std::string to_string(const variant& chosen);

/// The variant that an algorithm takes, and why.
struct variant_choice : variant {
  /// "forced", "tuning file", "table" or "rule".
  std::string source;
  /// "short" or "long": the kind of array that was asked about. Each has its own variant.
  std::string length;
};

/// As `variant_for`, the tuner and tuning files name them. "select" is `copy_if` and its family.
std::vector<std::string> algorithm_names();

}  // namespace lanepack
