// From the user's expression to the OpenCL C that means the same on every device.
#pragma once

#include <string>
#include <vector>

#include "device/description.hpp"
#include "lanepack/expression.hpp"

namespace lanepack::detail {

/// `variables` are the names that stand for items, which have the type `item`, and the value is
/// stored as `result`. Returns one parenthesised expression on one line. Throws `error` where the
/// device cannot give its meaning.
std::string translate(const expression& source, const type& item,
                      const std::vector<std::string>& variables, const description& device,
                      const type& result = type_of<int>());

}  // namespace lanepack::detail
