// OpenCL C's built-in functions of numbers, by how their types go.
#pragma once

#include <string>
#include <string_view>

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

/// Whether it is a built-in whose value depends on which work-item calls it, or on how many run.
bool asks_about_work_items(std::string_view function);
/// Follows the name of one in a refusal.
constexpr const char* work_item_advice =
    " has no meaning here, since a work-item takes many items; write i for an item's index, and "
    "pass i to a function that needs it";

}  // namespace lanepack::detail
