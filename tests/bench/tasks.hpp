// What the benchmark times.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "task.hpp"

namespace lanepack::bench {

/// Each with its group. Unless `seed` is 0, it draws those of the group "sweep".
std::vector<std::pair<std::string, task>> tasks(bool on_cpu, unsigned seed);

}  // namespace lanepack::bench
