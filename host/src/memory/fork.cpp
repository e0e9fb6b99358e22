#include "memory/fork.hpp"

#include <atomic>

#include "base/system/process.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {
namespace {

std::atomic<bool> forked{false};

}  // namespace

bool is_forked() noexcept { return forked; }

void refuse_fork() {
  [[maybe_unused]] static const bool watching = (on_fork([] { forked = true; }), true);
  if (forked)
    throw error(
        "OpenCL does not survive a fork; start a new process, or fork before the first call");
}

}  // namespace lanepack::detail
