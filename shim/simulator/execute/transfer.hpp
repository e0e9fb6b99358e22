// Executes the messages that load, store or update memory.
#pragma once

#include "simulator/execute/memory.hpp"

namespace lanepack::simulator {

/// What a message touched: a run of bytes for each lane, or one for a block.
struct footprint {
  struct run {
    std::uint64_t position;
    unsigned bytes;
  };
  std::array<run, most_lanes> runs;
  unsigned count = 0;
  bool changed_memory = false;

  const run* begin() const { return runs.data(); }
  const run* end() const { return runs.data() + count; }
};

/// Throws `fault` for an access that is outside its memory, or not aligned.
void transfer(thread& t, const instruction& send, const message& m, std::uint32_t lanes,
              global_memory& memory, group_memory& group, footprint& touched);

}  // namespace lanepack::simulator
