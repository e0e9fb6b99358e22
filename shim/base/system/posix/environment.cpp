#include "base/system/environment.hpp"

#include <cstdlib>

namespace lanepack::detail {

std::string environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? "" : text;
}

}  // namespace lanepack::detail
