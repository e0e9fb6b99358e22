// Finding the comparisons in an expression whose two sides are each a name, its fabs, or a
// constant.
#pragma once

#include <optional>
#include <string>

#include "expression/constant.hpp"
#include "expression/tokens.hpp"

namespace lanepack::detail {

struct operand {
  std::string name;        // Empty for a constant.
  bool magnitude = false;  // Inside fabs().
  constant literal;
};

/// If one side is a constant, it is the right one.
struct comparison {
  operand left;
  std::string op;
  operand right;
  size_t end = 0;  // The token after it.
};

/// The comparison that starts at token `at`, if C's precedence really makes it one.
std::optional<comparison> comparison_at(const tokens& all, size_t at);

}  // namespace lanepack::detail
