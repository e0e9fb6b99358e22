// Waiting for the program, where `lanepack run` has something to say after it.
#pragma once

#include <functional>

namespace lanepack::runner {

/// Calls `start` in a child process, and `conclude` once that has ended. Then it ends as the child
/// did, except that it fails a success if `conclude` found a fault.
int supervise(const std::function<int()>& start, const std::function<bool()>& conclude);

}  // namespace lanepack::runner
