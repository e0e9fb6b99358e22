#include "failures.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>

#include "lanepack/error.hpp"
#include "memory_cap.hpp"

namespace lanepack::cli {
namespace {

int report(const char* cause, const std::string& hint = {}) {
  std::cerr << "lanepack: " << cause << hint << '\n';
  return 1;
}

}  // namespace

// A signal handler would not do: PoCL's compiler puts its own in its place.
void watch_for_crashes() {
  const std::string hint = detail::memory_cap_hint();
  const pid_t worker = hint.empty() ? -1 : ::fork();
  if (worker == 0) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (worker <= 0) return;
  int status = 0;
  if (::waitpid(worker, &status, 0) < 0) throw error("cannot wait for a child process");
  if (WIFEXITED(status)) ::_exit(WEXITSTATUS(status));
  if (WTERMSIG(status) != SIGABRT && WTERMSIG(status) != SIGSEGV) std::raise(WTERMSIG(status));
  ::_exit(report("the OpenCL driver crashed", hint));
}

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
