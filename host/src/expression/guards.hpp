// Keeping Intel's GPU compiler from the patterns that it gets wrong.
//
// With no option of fast math, and none to stop it, IGC 1.0.12504 makes
//   x >= c2 - c1    of  x + c1 >= c2
//   fmin, fmax, fabs, or a saturation    of  a choice such as a < b ? a : b, which differs for NaN
//   x + a * (y - x) of  x * (1 - a) + y * a
//   -x    of  0 - x
//   a fraction that is never 1    of  x - floor(x)
//   no instruction at all    of  popcount(x | -x), and of (x & (x - 1)) == 0 in 64 bits.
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
