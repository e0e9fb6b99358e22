// Running totals, which accumulate in the output's type (in float for half and bfloat16).
//
// `output` holds as many items as `input`, and may be the input itself. Floating-point results have
// the same bits from run to run on one device and variant.
#pragma once

#include "lanepack/engine.hpp"
#include "lanepack/operation.hpp"
#include "lanepack/result.hpp"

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

}  // namespace lanepack
