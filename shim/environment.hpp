#pragma once

#include <cstdlib>
#include <string>

namespace lanepack::detail {

/// The variable's value; empty if it is not set.
inline std::string environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? "" : text;
}

}  // namespace lanepack::detail
