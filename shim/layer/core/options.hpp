// Reading an application's build options.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lanepack::detail::layer {

/// What follows each `flag`, such as "-I", with or without a space between, and less its quotes.
std::vector<std::string> values_of(std::string_view flag, std::string_view options);

/// Less the one option that only a compiler with subgroups knows, and which is just a hint.
std::string for_the_driver(std::string options);

}  // namespace lanepack::detail::layer
