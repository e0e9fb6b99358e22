// See cl_kernels/sort/segments.h.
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
constexpr std::uint64_t part_bytes = 40;  // An lpk_part.
constexpr std::uint64_t share_row_bytes = (2048 + 8) * sizeof(cl_ulong);

/// The longest that a segment can be.
std::uint64_t longest(const sort_call& sorting) {
  return std::clamp<std::uint64_t>(sorting.size(), 1, sorting.job.length);
}

/// Says where the segments are, and has the device check any offsets, with `lanes` at least.
void find_segments(const sort_call& sorting, launches& launch, segmented_sort_arguments& given,
                   std::uint64_t lanes = 0) {
  launch.next();
  given.length = longest(sorting);
  given.segments = divide_up(sorting.size(), given.length);
  if (!sorting.job.offsets) return;
  given.offsets = *sorting.job.offsets;
  given.segments = sorting.job.offsets->size() - 1;
  given.fault = sorting.queue.watch(bad_offsets);
  const plan& shape = sorting.built.shape;
  const std::uint64_t groups =
      std::max(divide_up(lanes, shape.work_group), given.segments / shape.tile());
  launch.run("lpk_survey", launch.groups_for(groups), given);
}

/// See cl_kernels/sort/windows.h. Short segments of one length are never cut.
std::uint64_t window_for(const sort_call& sorting) {
  const std::uint64_t tile = sorting.built.shape.tile();
  if (sorting.size() <= tile) return tile;
  if (sorting.job.offsets) return tile - tile / 8;
  return longest(sorting) <= tile ? tile / longest(sorting) * longest(sorting) : tile;
}

/// The most windows that a segment has a piece in.
std::uint64_t most_pieces(const sort_call& sorting, std::uint64_t window) {
  const std::uint64_t length = longest(sorting);
  if (window % length == 0) return 1;
  return divide_up(length == sorting.size() ? length : length + window - 1, window);
}

}  // namespace

unsigned passes_for_few(const engine_state& engine, std::uint64_t size, std::uint64_t length) {
  const bool is_large = engine.described.compute_capability != 0;
  const std::uint64_t compared = is_large ? 6144 * 6144 : 1024 * 1024;
  if (!engine.limits.sorts_few && size != 0) return 0;
  if (size <= compared / std::clamp<std::uint64_t>(length, 256, compared)) return 1;
  return size <= (is_large ? 16384U : 4096U) ? 2 : 0;
}

void sort_few(const sort_call& sorting) {
  segmented_sort_arguments given;
  given.passes = passes_for_few(sorting.queue.engine(), sorting.size(), longest(sorting));
  const std::uint64_t runs = given.passes == 1 ? 1 : cluster_lanes;
  for (given.run = first_run; given.run * runs < longest(sorting);) given.run *= 2;
  if (sorting.overwrites) given.passes = 2;
  sorting.pass_to(given, given.passes > 1);
  launches launch = sorting.one_launch();
  find_segments(sorting, launch, given);
  const std::uint64_t clusters =
      std::max<std::uint64_t>(sorting.built.shape.work_group / cluster_lanes, 1);
  for (; given.pass < given.passes; ++given.pass)
    launch.run("lpk_sort_few", sorting.size() / clusters + 1, given);
}

void sort_by_merging(const sort_call& sorting) {
  const plan& shape = sorting.built.shape;
  segmented_sort_arguments given;
  given.window = window_for(sorting);
  const std::uint64_t windows = std::max<std::uint64_t>(divide_up(sorting.size(), given.window), 1);
  const std::uint64_t pieces = std::min(most_pieces(sorting, given.window), windows);
  sorting.pass_to(given, pieces > 1 || shape.is_vector());
  given.progress = sorting.carried.spare();
  given.bounds = {sorting.queue.reserve(scratch::bins, windows * (8 + 2 * part_bytes)), 0};
  given.parts = given.bounds + windows * 8;
  if (sorting.job.offsets) sorting.queue.fill(given.progress, 0, sizeof(cl_uint));

  launches launch = sorting.one_launch();
  find_segments(sorting, launch, given, windows);
  launch.run("lpk_sort_windows", windows, given);
  // Few work-groups start for a pass that may be idle or short, or in which each waits for a plan.
  const bool compares = sorting.order.compares();
  const bool is_full =
      compares && !sorting.job.offsets && sorting.carried.length().memory == nullptr;
  while (std::uint64_t{1} << given.pass++ < pieces) {
    if (compares)
      launch.run("lpk_plan_merges", launch.groups_for(divide_up(2 * windows, shape.work_group)),
                 given);
    launch.run("lpk_merge", is_full ? windows : launch.groups_for(windows), given);
  }
}

void sort_on_cores(const sort_call& sorting) {
  const std::uint64_t tile = sorting.built.shape.tile();
  const std::uint64_t cores = std::min<std::uint64_t>(
      sorting.queue.engine().described.compute_units, sorting.size() / 4096 + 1);
  segmented_sort_arguments given;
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
