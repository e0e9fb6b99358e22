// The layer's side of `lanepack run --profile`.
#pragma once

#include <filesystem>

#include "simulator/execute/launch.hpp"
#include "simulator/model/profile.hpp"
#include "simulator/report/kernel_facts.hpp"

namespace lanepack::simulator {

/// Adds a launch to the folder of a `report`. Any thread of any process may call it. It does
/// nothing once the folder is gone, and throws `error` if it cannot write there.
void record_launch(const std::filesystem::path& folder, const launch& given, const profile& counted,
                   const kernel_facts& facts);

}  // namespace lanepack::simulator
