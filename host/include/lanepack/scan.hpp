// Running totals, which accumulate in the output's type (in float for half and bfloat16).
//
// `output` holds as many items as `input`, and may be the input itself. Floating-point results have
// the same bits from run to run on one device and variant.
#pragma once

#include <optional>

#include "lanepack/engine.hpp"
#include "lanepack/operation.hpp"
#include "lanepack/reduce.hpp"

namespace lanepack {

/// Writes the total of the items up to and including each.
pending inclusive_scan(const call& on, const span& input, const span& output,
                       const operation& op = operation::plus());

/// Writes the total of `initial`, which has the output's type, and the items before each.
pending exclusive_scan(const call& on, const span& input, const span& output, const value& initial,
                       const operation& op = operation::plus());
/// Starts from a built-in operator's identity.
pending exclusive_scan(const call& on, const span& input, const span& output,
                       const operation& op = operation::plus());

/// What `scan_into` writes for each item. The expressions may name the item `x`, its index `i`, the
/// `total` up to and including it, and the total `before` it.
struct scan_output {
  span items;
  expression result;
  /// Where in `items`, in place of the item's own place. One outside `items`, such as -1, writes
  /// nothing. No two items may name the same.
  std::optional<expression> position = {};
};

/// Scans from `initial`, in its type, and writes what `output` makes of the totals. Its result is
/// the total of all.
reduction scan_into(const call& on, const span& input, const scan_output& output,
                    const value& initial, const operation& op = operation::plus());

}  // namespace lanepack
