// Numeric literals, read and rounded as Python and NumPy read and round them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "types/type_facts.hpp"

namespace lanepack::detail {

struct constant {
  wide_number number = 0;
  bool floating = false;
  char suffix = '\0';  // 'f' or none; a literal with any other is not a `constant`.
};

/// Reads a literal, INFINITY or NAN.
std::optional<constant> parse_constant(std::string_view token);

/// One of OpenCL C's constants that are doubles, such as M_PI.
std::optional<double> named_double(std::string_view name);

/// `number` as a double and then, to nearest even, in `format`.
double round_to(number format, wide_number exact);

/// OpenCL C for exactly this float's or double's bits, as an unsigned integer.
std::string bits_literal(number format, double rounded);

}  // namespace lanepack::detail
