// How an expression uses a table.
#pragma once

#include <string>

#include "expression/typing.hpp"

namespace lanepack::detail {

/// Whether `name` stands anywhere that a pointer would make no sense.
bool uses_as_number(const typed_syntax& tree, const std::string& name);

}  // namespace lanepack::detail
