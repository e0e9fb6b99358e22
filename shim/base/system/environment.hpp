// This folder's headers are all that the library needs of an operating system. `posix` and
// `windows` each implement them. Text, and every path in a `std::string`, is UTF-8.
#pragma once

#include <string>

namespace lanepack::detail {

/// The variable's value; empty if it is not set.
std::string environment(const char* name);

}  // namespace lanepack::detail
