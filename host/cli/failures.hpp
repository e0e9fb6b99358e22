// How the command ends when something goes wrong.
#pragma once

#include <functional>

namespace lanepack::cli {

/// Returns the status of `command`. If that throws, or its output could not be written, the cause
/// goes to stderr and the status is 1.
int reporting_failures(const std::function<int()>& command);

/// Under a memory cap, returns in a child process. The parent ends as the child does, but turns a
/// driver's crash into an error that names the cap. No driver has been loaded yet.
void watch_for_crashes();

}  // namespace lanepack::cli
