// How many work-groups the GPU holds at once.
#pragma once

#include "simulator/execute/launch.hpp"
#include "simulator/model/gpu.hpp"
#include "simulator/model/profile.hpp"

namespace lanepack::simulator {

/// For `groups` work-groups of so many `threads`. None is resident if one does not fit.
occupancy find_occupancy(const gpu_model& gpu, const launch& given, unsigned threads,
                         std::uint64_t groups);

}  // namespace lanepack::simulator
