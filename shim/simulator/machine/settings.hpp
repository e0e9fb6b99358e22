// What a user may choose of a simulation.
#pragma once

#include <cstdint>

namespace lanepack::simulator {

struct settings {
  unsigned seed = 1;  // Of the order in which threads run.
  /// A launch hangs if no thread ends in so many. That is most of a second on a small GPU.
  std::uint64_t most_instructions = 4'000'000'000;
};

}  // namespace lanepack::simulator
