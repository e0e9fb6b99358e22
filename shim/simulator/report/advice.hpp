// What a kernel's counts suggest that its author change.
#pragma once

#include <string>
#include <vector>

#include "simulator/report/profiled_kernel.hpp"

namespace lanepack::simulator {

/// A sentence or two for each waste that stands out. The last is on the modelled bound.
std::vector<std::string> advice_for(const profiled_kernel& kernel);

}  // namespace lanepack::simulator
