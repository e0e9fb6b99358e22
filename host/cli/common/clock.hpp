// Keeping to a budget.
#pragma once

#include <chrono>

namespace lanepack::cli {

using moment = std::chrono::steady_clock::time_point;

inline double seconds_since(moment start) {
  return std::chrono::duration<double>(moment::clock::now() - start).count();
}

}  // namespace lanepack::cli
