// Keeping Intel's GPU compiler from the patterns that it gets wrong.
//
// IGC 1.0.12504 does all of these without fast math, and no option stops it:
// - It makes `x >= c2 - c1` of `x + c1 >= c2`.
// - It makes fmin, fmax or fabs of a choice such as `a < b ? a : b`, which differs for NaN and -0.
// - It makes `x + a * (y - x)` of `x * (1 - a) + y * a`, and the fraction of `x - floor(x)`.
// - It takes `0 - x` for a sign on the next instruction's operand, so that the least integer does
//   not wrap, and 0.0 becomes -0.0.
// - It emits nothing for `popcount(x | -x)`, nor for `(x & (x - 1)) == 0` in 64 bits.
//
// A zero that it cannot see through, beside the operator, breaks each pattern. That changes no
// value and needs neither types nor brackets, so it serves the user's functions and macros too.
#pragma once

#include <map>
#include <string>

#include "device/sources.hpp"

namespace lanepack::detail {

/// The new text of each of the user's `files`, which are those of `fit_to_device`.
std::map<std::string_view, std::string> guarded(const source_files& files);

}  // namespace lanepack::detail
