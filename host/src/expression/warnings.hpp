// Legal C that is almost surely not what was meant. A false alarm is worse than a miss.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "expression/typing.hpp"

namespace lanepack::detail {

/// The value is stored as `result`, or else is a predicate.
std::vector<std::string> warnings_of(const typed_syntax& tree, const std::optional<type>& result);

// Each of these gives one warning about `part`, or an empty string.

/// For notation that means something else in Python or on paper.
std::string notation_warning(const typed_syntax& tree, const node& part);
/// For a sign or a fraction that C's types lose.
std::string arithmetic_warning(const typed_syntax& tree, const node& part,
                               const std::optional<type>& result);

}  // namespace lanepack::detail
