#pragma once

#include <string>
#include <string_view>

namespace lanepack::detail::transform {

/// From an encoded request to its reply. Throws only if the bytes are no request.
std::string answer(std::string_view bytes);

}  // namespace lanepack::detail::transform
