// Drivers fail in many ways when the address space runs out, and seldom say that it has.
#pragma once

#include <sys/resource.h>

#include <string>

namespace lanepack::detail {

/// A line to end an error with, if this process has such a cap. Otherwise empty.
inline std::string memory_cap_hint() {
  rlimit cap{};
  if (::getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return {};
  return "\n  the driver may be out of memory, which `ulimit -v` caps at " +
         std::to_string(cap.rlim_cur >> 20) + " MiB";
}

}  // namespace lanepack::detail
