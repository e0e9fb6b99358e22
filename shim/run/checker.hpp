// lanepack run --check: waiting for the program, and reporting what its kernels recorded.
#pragma once

#include <functional>

namespace lanepack::runner {

/// Calls `start` in a child process, and ends as that does, except that findings fail a success.
int run_checked(const std::function<int()>& start);

}  // namespace lanepack::runner
