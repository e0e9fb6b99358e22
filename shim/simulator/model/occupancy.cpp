#include "simulator/model/occupancy.hpp"

namespace lanepack::simulator {

occupancy find_occupancy(const gpu_model& gpu, const launch& given, unsigned threads,
                         std::uint64_t groups) {
  occupancy found;
  found.most = gpu.threads();
  const unsigned slots = gpu.eus * gpu.threads_per_eu;
  std::uint64_t resident = std::uint64_t{slots / threads} * gpu.subslices;
  const auto hold_to = [&](std::uint64_t most, occupancy_limit why) {
    if (most >= resident) return;
    resident = most;
    found.limit = why;
  };
  const auto hold_each_subslice_to = [&](std::uint64_t most, occupancy_limit why) {
    hold_to(most * gpu.subslices, why);
  };
  hold_each_subslice_to(slots * 128 / given.registers / threads, occupancy_limit::registers);
  if (given.local_bytes) {
    for (found.local_bytes = 1024; found.local_bytes < given.local_bytes;) found.local_bytes *= 2;
    hold_each_subslice_to(gpu.local_bytes / found.local_bytes, occupancy_limit::local_memory);
  }
  if (given.has_barriers) hold_each_subslice_to(gpu.barriers, occupancy_limit::barriers);
  hold_to(groups, occupancy_limit::work_groups);
  found.resident = resident * threads;
  return found;
}

}  // namespace lanepack::simulator
