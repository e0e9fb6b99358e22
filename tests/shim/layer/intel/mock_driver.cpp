// Stands in for Intel's driver, to show what that would read as it loads. It has no platform.
#include <unistd.h>

#include <cstdio>

namespace {

[[gnu::constructor]] void print_environment() {
  for (char** each = environ; *each != nullptr; ++each) std::fprintf(stderr, "mock: %s\n", *each);
}

}  // namespace
