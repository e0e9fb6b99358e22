// Telling the user of something that does not stop the command.
#pragma once

#include <iostream>
#include <string>

namespace lanepack::cli {

inline void warn(const std::string& text) { std::cerr << "lanepack: warning: " << text << '\n'; }

}  // namespace lanepack::cli
