// Joining the definitions and sources of one program, which may have parts in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lanepack::detail {

/// Each of `texts`, which the compiler is to read in that order. Of the declarations and includes
/// that have the same tokens and the same macros, it will see only the first that it reaches.
std::vector<std::string> without_repeats(const std::vector<std::string_view>& texts);

}  // namespace lanepack::detail
