// Comparing an integer item with a constant.
#pragma once

#include "expression/comparison.hpp"

namespace lanepack::detail {

/// NumPy's answer for an integer against any constant, as a test in the integer's own type.
std::string compare_integer(const simple_comparison& c, const type& item);

}  // namespace lanepack::detail
