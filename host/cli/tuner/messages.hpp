// The JSON in which the tuner tells a child process what to run.
#pragma once

#include <nlohmann/json.hpp>

#include "lanepack/tuner.hpp"

namespace lanepack {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(variant, backend, width, work_group, run, rows, window)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(tuning_task, algorithm, item_bytes, items)

}  // namespace lanepack
