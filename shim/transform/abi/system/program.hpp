// Finding lanepack-transform, and running it.
#pragma once

#include <string>
#include <string_view>

namespace lanepack::detail::transform {

/// What it writes, given that input. Throws `std::runtime_error` if it is not there, or crashes.
std::string run_program(std::string_view input);

/// Advice for a user who lacks it.
extern const char* const how_to_get_it;

}  // namespace lanepack::detail::transform
