// Reductions and scans along an axis of an array in C order, which read it where it lies. Totals
// accumulate in the output's type, as in scan.hpp.
#pragma once

#include <cstdint>

#include "lanepack/engine.hpp"
#include "lanepack/operation.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// Each line along it has `length` items, which are `step` apart: that is the product of the later
/// axes' extents. A length on the device counts the blocks of `length * step` items.
struct axis {
  std::uint64_t length;
  std::uint64_t step = 1;
};

/// Writes each line's total, in the C order of the other axes.
pending reduce_along(const call& on, const span& input, const axis& along, const span& output,
                     const operation& op = operation::plus());
/// Starts each line from `initial`, which has the output's type.
pending reduce_along(const call& on, const span& input, const axis& along, const span& output,
                     const value& initial, const operation& op = operation::plus());

/// Writes where in each line `arg_min` or `arg_max` finds its item, as a 32- or 64-bit integer.
pending arg_min_along(const call& on, const span& input, const axis& along, const span& indices);
pending arg_max_along(const call& on, const span& input, const axis& along, const span& indices);

/// Writes the total of each item's line, up to and including it. `output` may be `input`. Sums of
/// floats are monotonic.
pending inclusive_scan_along(const call& on, const span& input, const axis& along,
                             const span& output, const operation& op = operation::plus());
/// The same for the total of `initial` and the items before each.
pending exclusive_scan_along(const call& on, const span& input, const axis& along,
                             const span& output, const value& initial,
                             const operation& op = operation::plus());
/// Starts each line from a built-in operator's identity.
pending exclusive_scan_along(const call& on, const span& input, const axis& along,
                             const span& output, const operation& op = operation::plus());

}  // namespace lanepack
