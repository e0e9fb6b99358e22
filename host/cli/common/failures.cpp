#include "common/failures.hpp"

#include <cstdio>
#include <iostream>

#include "base/system/process.hpp"
#include "lanepack/error.hpp"

namespace lanepack::cli {
namespace {

int report(const char* cause, const std::string& hint = {}) {
  std::cerr << "lanepack: " << cause << hint << '\n';
  return 1;
}

}  // namespace

int reporting_failures(const std::function<int()>& command) {
  const std::string hint = detail::memory_cap_hint();
  try {
    const int status = command();
    // std::cout writes through stdout, which remembers every failure.
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    return report("cannot write to the standard output");
  } catch (const std::bad_alloc&) {
    return report("out of memory", hint);
  } catch (const opencl_error& failure) {
    return report(failure.what(), hint);
  } catch (const build_error& failure) {
    return report(failure.what(), hint);
  } catch (const std::exception& failure) {
    return report(failure.what());
  }
}

}  // namespace lanepack::cli
