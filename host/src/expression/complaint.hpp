// A compiler's complaint about an expression, in the user's terms.
#pragma once

#include <string>

#include "expression/typing.hpp"

namespace lanepack::detail {

/// Drops the names that only our kernels and the driver use, names the cause where it is a type,
/// and says how to spell what `source` has from Python.
std::string reword(std::string complaint, const expression& source, const type& item,
                   const std::vector<variable>& variables);

}  // namespace lanepack::detail
