// Finding the comparisons in an expression.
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

struct comparison {
  tokens left;
  std::string op;
  tokens right;
  size_t end = 0;  // The token after it.
};

/// The comparison that starts at token `at`, if C's precedence really makes it one.
std::optional<comparison> comparison_at(const tokens& all, size_t at);

/// One whose sides are each a name, its fabs, or a constant. A constant is the right one.
struct simple_comparison {
  operand left;
  std::string op;
  operand right;
};

std::optional<simple_comparison> as_simple(const comparison& found);

}  // namespace lanepack::detail
