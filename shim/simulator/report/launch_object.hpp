// What `--profile` writes of one launch. docs/profiling.md has the fields.
#pragma once

#include <string>

#include "simulator/execute/launch.hpp"
#include "simulator/model/profile.hpp"
#include "simulator/report/kernel_facts.hpp"

namespace lanepack::simulator {

/// JSON, on one line.
std::string launch_object(const launch& given, const profile& counted, const kernel_facts& facts);

}  // namespace lanepack::simulator
