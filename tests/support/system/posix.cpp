#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

#include "support/system.hpp"

namespace lanepack::test {

void set_variable(const char* name, const std::string& value) {
  value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
}

void move_settings(const std::filesystem::path& home) { set_variable("XDG_CONFIG_HOME", home); }

size_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

size_t page_bytes() { return sysconf(_SC_PAGESIZE); }

char* map_pages(size_t bytes) {
  return static_cast<char*>(mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

bool protect_pages(char* first, size_t bytes, rights given) {
  const int reads = given == rights::none ? PROT_NONE : PROT_READ;
  return mprotect(first, bytes, reads | (given == rights::write ? PROT_WRITE : 0)) == 0;
}

void unmap_pages(char* first, size_t bytes) { munmap(first, bytes); }

}  // namespace lanepack::test
