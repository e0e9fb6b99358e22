// lanepack run --simulate: making the simulator the program's only driver.
#pragma once

#include "run/run.hpp"

namespace lanepack::runner {

/// Calls `start` in a child process, and ends as that does, except that a launch which failed in
/// any of its processes fails a success.
int run_simulated(const std::filesystem::path& reporter, const run_options& options,
                  const std::function<int()>& start);

}  // namespace lanepack::runner
