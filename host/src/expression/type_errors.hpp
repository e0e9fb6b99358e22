// Operations that the types of their operands do not allow.
#pragma once

#include <string>

#include "expression/typing.hpp"

namespace lanepack::detail {

/// The first in `tree` that can be behind the compiler's `complaint`, with what to write instead.
/// Empty if there is none.
std::string type_error(const typed_syntax& tree, const std::string& complaint);

}  // namespace lanepack::detail
