// Comparing an integer item with a constant.
#pragma once

#include <string>

#include "expression/constant.hpp"

namespace lanepack::detail {

struct operand {
  std::string name;        // Empty for a constant.
  bool magnitude = false;  // Inside fabs().
  constant literal;
};

/// One whose sides are each a name, its fabs, or a constant. A constant is the right one.
struct simple_comparison {
  operand left;
  std::string op;
  operand right;
};

/// NumPy's answer for an integer against any constant, as a test in the integer's own type.
std::string compare_integer(const simple_comparison& c, const type& item);

}  // namespace lanepack::detail
