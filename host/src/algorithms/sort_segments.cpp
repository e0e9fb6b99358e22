// See cl_kernels/sort/merge.cl and cpu.cl.
#include <algorithm>

#include "algorithms/checks.hpp"
#include "algorithms/sort.hpp"
#include "numbers/rounding.hpp"
#include "sort/parameters.h"

namespace lanepack::detail {
namespace {

LP_DECLARE_ARGUMENTS(segmented_sort);

constexpr std::uint64_t first_run = 16;
constexpr std::uint64_t cluster_lanes = 32;
constexpr std::uint64_t share_row_bytes = (2048 + 8) * sizeof(cl_ulong);

/// The longest that a segment can be.
std::uint64_t longest(const sort_call& sorting) {
  return std::clamp<std::uint64_t>(sorting.size(), 1, sorting.job.length);
}

/// Says where the segments are, and has the device check any offsets.
void find_segments(const sort_call& sorting, launches& launch, segmented_sort_arguments& given) {
  launch.next();
  given.length = longest(sorting);
  given.segments = divide_up(sorting.size(), given.length);
  if (!sorting.job.offsets) return;
  given.offsets = *sorting.job.offsets;
  given.segments = sorting.job.offsets->size() - 1;
  given.fault = sorting.queue.watch(bad_offsets);
  given.merges = sorting.carried.spare();
  sorting.queue.fill(given.merges, 0, sizeof(cl_uint));
  launch.run("lpk_survey", launch.groups_for(given.segments / sorting.built.shape.tile()), given);
}

/// Completes `given`, which has the passes that are needed.
launches start_passes(const sort_call& sorting, segmented_sort_arguments& given) {
  if (sorting.overwrites) given.passes = round_up(given.passes, 2);
  sorting.pass_to(given, given.passes > 1);
  launches launch = sorting.one_launch();
  find_segments(sorting, launch, given);
  if (sorting.order.compares()) {
    given.sums = sorting.carried.spare() + sizeof(cl_ulong);
    sorting.queue.fill(given.sums, 0, given.passes * sizeof(cl_ulong));
  }
  return launch;
}

/// See cl_kernels/sort/checksum.h.
void end_passes(const sort_call& sorting, launches& launch, const segmented_sort_arguments& given) {
  if (sorting.order.compares())
    launch.run("lpk_keep_all", launch.groups_for(sorting.size() / sorting.built.shape.tile()),
               given);
}

/// See cl_kernels/sort/few.h.
void sort_few(const sort_call& sorting, unsigned passes) {
  const std::uint64_t runs = passes == 1 ? 1 : cluster_lanes;
  segmented_sort_arguments given;
  given.passes = passes;
  for (given.run = first_run; given.run * runs < longest(sorting);) given.run *= 2;
  launches launch = start_passes(sorting, given);
  const std::uint64_t clusters =
      std::max<std::uint64_t>(sorting.built.shape.work_group / cluster_lanes, 1);
  for (; given.pass < given.passes; ++given.pass)
    launch.run("lpk_sort_few", sorting.size() / clusters + 1, given);
  end_passes(sorting, launch, given);
}

}  // namespace

unsigned passes_for_few(const engine_state& engine, std::uint64_t size, std::uint64_t length) {
  const bool is_large = engine.described.compute_capability != 0;
  const std::uint64_t compared = is_large ? 6144 * 6144 : 1024 * 1024;
  if (size <= compared / std::clamp<std::uint64_t>(length, 256, compared)) return 1;
  return engine.limits.merges_few && size <= (is_large ? 16384U : 4096U) ? 2 : 0;
}

void sort_by_merging(const sort_call& sorting) {
  const plan& shape = sorting.built.shape;
  const unsigned few = passes_for_few(sorting.queue.engine(), sorting.size(), longest(sorting));
  if (few != 0 && !shape.is_vector() && !sorting.job.offsets) return sort_few(sorting, few);
  segmented_sort_arguments given;
  given.run = first_run;
  for (given.passes = 1; given.run << (given.passes - 1) < longest(sorting);) ++given.passes;
  launches launch = start_passes(sorting, given);
  const std::uint64_t groups = launch.groups_for(divide_up(sorting.size(), shape.tile()));
  launch.run("lpk_sort_runs", groups, given);
  while (++given.pass < given.passes) launch.run("lpk_merge", groups, given);
  end_passes(sorting, launch, given);
}

void sort_on_cores(const sort_call& sorting) {
  const std::uint64_t tile = sorting.built.shape.tile();
  const std::uint64_t cores = std::min<std::uint64_t>(
      sorting.queue.engine().described.compute_units, sorting.size() / 4096 + 1);
  segmented_sort_arguments given;
  given.run = first_run;
  sorting.pass_to(given, longest(sorting) > tile);
  launches launch = sorting.one_launch();
  find_segments(sorting, launch, given);
  if (!sorting.job.offsets && given.segments == 1 && sorting.size() > tile) {
    given.workers = std::min(cores, divide_up(sorting.size(), tile));
    given.shares = {sorting.queue.reserve(scratch::bins, (given.workers + 1) * share_row_bytes), 0};
    for (; given.pass < 3; ++given.pass) launch.run("lpk_split_shares", given.workers, given);
  }
  launch.run("lpk_sort_segments", given.workers != 0 || given.segments > 1 ? cores : 1, given);
}

}  // namespace lanepack::detail
