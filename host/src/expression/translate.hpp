// From the user's expression to the OpenCL C that means the same on every device.
#pragma once

#include <string>
#include <vector>

#include "device/description.hpp"
#include "expression/typing.hpp"
#include "lanepack/expression.hpp"

namespace lanepack::detail {

/// `item` is the type of `variables`, and so of literals beside them, and the value is
/// stored as `result`. Returns one parenthesised expression on one line. Throws `error` where the
/// device cannot give its meaning.
std::string translate(const expression& source, const type& item,
                      const std::vector<variable>& variables, const description& device,
                      const type& result = type_of<int>());

}  // namespace lanepack::detail
