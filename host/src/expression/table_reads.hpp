// Putting a check round each read that an expression makes from a table; see
// cl_kernels/launch/checks.h.
#pragma once

#include <string>
#include <vector>

#include "lanepack/type.hpp"

namespace lanepack::detail {

struct checked_table {
  std::string name;
  type entry;
  size_t check;  // Its number.
};

/// `text` is one translated expression. What the user's functions and macros do with a table that
/// they are given is not seen.
std::string with_checked_reads(const std::string& text, const std::vector<checked_table>& tables);

}  // namespace lanepack::detail
