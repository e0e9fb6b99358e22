// How the command ends when something goes wrong.
#pragma once

#include <functional>

namespace lanepack::cli {

/// Returns the status of `command`. If that throws, or its output could not be written, the cause
/// goes to stderr and the status is 1.
int reporting_failures(const std::function<int()>& command);

}  // namespace lanepack::cli
