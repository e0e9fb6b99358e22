// OpenCL C's built-in functions of numbers, by how their types go.
#pragma once

#include <string>

namespace lanepack::detail {

enum class family {
  none,        // The user's, or one that takes a pointer.
  floating,    // Floats or doubles, all alike, to the same: sqrt.
  rounding,    // The same, and whole: floor.
  test,        // Floats or doubles to a truth value: isnan.
  integer,     // Integers, all alike, to the same: popcount.
  magnitude,   // Integers to their unsigned type: abs.
  choice,      // Any numbers, all alike, to the same: min.
  conversion,  // To the type in its name: convert_int, as_uint.
  other,
};

family family_of(const std::string& function);

}  // namespace lanepack::detail
