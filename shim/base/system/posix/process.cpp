#include "base/system/process.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>

#include <cstdint>
#include <fstream>

namespace lanepack::detail {

void on_fork(void (*in_child)()) { pthread_atfork(nullptr, nullptr, in_child); }

std::string memory_cap_hint() {
  rlimit cap{};
  if (::getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return {};
  return "\n  the driver may be out of memory, which `ulimit -v` caps at " +
         std::to_string(cap.rlim_cur >> 20) + " MiB";
}

size_t spare_mappings() {
  size_t limit = 0;
  if (!(std::ifstream("/proc/sys/vm/max_map_count") >> limit)) return SIZE_MAX;
  std::ifstream listed("/proc/self/maps");
  for (std::string line; limit != 0 && std::getline(listed, line);) --limit;
  return limit;
}

void* opencl_symbol(const char* name) { return ::dlsym(RTLD_DEFAULT, name); }

}  // namespace lanepack::detail
