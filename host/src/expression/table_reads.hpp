// Putting a check round each read that an expression makes from a table; see
// cl_kernels/launch/checks.h.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "expression/lowering.hpp"
#include "lanepack/type.hpp"

namespace lanepack::detail {

struct checked_table {
  std::string name;
  type entry;
  size_t check;  // Its number.
};

/// A step that takes each part after the parts inside it, and after their conversions. What the
/// user's functions and macros do with a table that they are given is not seen.
std::function<void(const node&)> read_checker(lowering& job,
                                              const std::vector<checked_table>& tables);

/// For a text that only the compiler can follow. It may index a table, or hand it to a function.
std::string with_checked_subscripts(const std::string& text,
                                    const std::vector<checked_table>& tables);

}  // namespace lanepack::detail
