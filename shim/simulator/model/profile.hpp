// What a launch did. Counts are exact, and the same for the same seed. Times are modelled.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lanepack::simulator {

enum class kind {
  integer,
  real,
  math,
  move,
  branch,
  global,
  local,
  scratch,
  barrier,
  fence,
  other
};
constexpr size_t kinds = size_t(kind::other) + 1;

/// One instruction of the kernel, summed over all threads.
struct instruction_counts {
  unsigned offset = 0;  // In the machine code.
  std::string text;     // As Intel's disassembler writes it.
  kind is = kind::other;
  unsigned size = 0;     // Its channels.
  bool uniform = false;  // It ignores which lanes are active.
  bool atomic = false;
  std::uint64_t executed = 0;
  std::uint64_t lanes = 0;           // Channels that were enabled.
  std::uint64_t bytes = 0;           // That its messages read or wrote.
  std::uint64_t lines = 0;           // Of 64 bytes, that its global or scratch messages touched.
  std::uint64_t bank_conflicts = 0;  // Turns of local memory beyond the least for so much data.
  std::uint64_t alu_cycles = 0;      // Modelled: for how long it held an EU's ALU.
  std::uint64_t stall_cycles = 0;    // Modelled: for how long threads waited to issue it.
};

enum class occupancy_limit { threads, local_memory, barriers, registers, work_groups };

struct occupancy {
  unsigned resident = 0;  // Threads on the whole GPU at once.
  unsigned most = 0;      // That the GPU holds of any kernel.
  occupancy_limit limit = occupancy_limit::threads;
  size_t local_bytes = 0;  // That a work-group is given, after rounding.
};

/// `cache` is the port to the L3 cache, which takes a message's lines in turn.
enum class bound { alu, local_memory, latency, dram, cache };

/// In nanoseconds. Each of the first four is the time for which that unit is busy.
struct modelled_time {
  double alu = 0;
  double local_memory = 0;
  double dram = 0;
  double cache = 0;
  double total = 0;
  bound by = bound::latency;
};

struct profile {
  std::string gpu;  // Whose rates the model has, such as "UHD 620".
  std::uint64_t threads = 0;
  std::uint64_t work_groups = 0;
  std::uint64_t dram_lines = 0;  // Modelled, with a cache that starts empty.
  unsigned registers_used = 0;   // How many the code names.
  occupancy occupied;
  modelled_time modelled;
  std::vector<instruction_counts> instructions;  // In the order of the code.
};

}  // namespace lanepack::simulator
