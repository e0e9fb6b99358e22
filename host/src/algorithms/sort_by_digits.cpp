// See cl_kernels/sort/radix.cl.
#include <algorithm>

#include "algorithms/sort.hpp"
#include "numbers/rounding.hpp"
#include "sort/parameters.h"

namespace lanepack::detail {
namespace {

LP_DECLARE_ARGUMENTS(radix);

// Those of sort/look_back.h.
constexpr std::uint64_t most_counted = 1 << 28;
constexpr std::uint64_t last_phase = 7;
constexpr std::uint64_t state_bytes = digit_bins * sizeof(cl_uint);  // Of a tile.

// Those of sort/job.h and sort/cuts.h.
constexpr std::uint64_t plan_bytes = 16;
std::uint64_t window_for(std::uint64_t piece) { return piece - piece / 8; }

/// A launch has so few tiles that their states take 3% of the size of the data, or 1 MiB.
std::uint64_t tiles_in_a_launch(const sort_call& sorting) {
  const sort_job& job = sorting.job;
  const std::uint64_t bytes =
      job.keys.input.size_bytes() + (job.values ? job.values->input.size_bytes() : 0);
  const std::uint64_t tile = sorting.built.shape.tile();
  const std::uint64_t launches = divide_up(sorting.size(), most_counted / tile * tile);
  return std::min(std::max<std::uint64_t>(bytes / 33, 1 << 20) / state_bytes,
                  divide_up(sorting.size(), launches * tile));
}

}  // namespace

void sort_by_digits(const sort_call& sorting) {
  commands& queue = sorting.queue;
  radix_arguments given;
  sorting.pass_to(given, true);
  const unsigned needed = sorting.order.digits();
  given.passes = sorting.overwrites ? round_up(needed, 2) : needed;

  launches counting = sorting.one_launch();
  counting.next();
  const std::uint64_t digits = std::max<size_t>(sorting.order.measure_bytes(), 2);
  const std::uint64_t tiles = tiles_in_a_launch(sorting);
  given.piece = sorting.pieces != nullptr ? sorting.pieces->shape.tile() : 0;
  const std::uint64_t windows =
      given.piece != 0 ? divide_up(sorting.size(), window_for(given.piece)) : 0;
  given.state_count = tiles * digit_bins;
  const std::uint64_t start_bytes = digits * digit_bins * sizeof(cl_ulong);
  const std::uint64_t cut_bytes = (windows + 1) * sizeof(cl_ulong2);
  given.states = {
      queue.reserve(scratch::bins, tiles * state_bytes + start_bytes + plan_bytes + cut_bytes), 0};
  given.starts = given.states + tiles * state_bytes;
  given.counts = queue.zeros(start_bytes);
  // A work-group's counts are worth adding up only for many more items than there are bins.
  counting.run("lpk_count_digits", counting.groups_for(sorting.size() / (32 * digit_bins)), given);
  if (!sorting.built.shape.has_fence()) counting.run("lpk_plan_passes", 1, given);

  const extent all{sorting.size(), sorting.carried.length(), 1, tiles * sorting.built.shape.tile()};
  for (; given.pass < given.passes; ++given.pass) {
    launches launch(queue, sorting.carried, sorting.built, all);
    while (launch.next()) {
      if (given.phase == last_phase) queue.fill(given.states, 0, tiles * state_bytes);
      given.phase = given.phase % last_phase + 1;
      launch.run("lpk_radix", launch.groups(), given);
    }
  }

  if (windows == 0) return;
  launches finishing(queue, sorting.carried, *sorting.pieces,
                     extent::unbroken(sorting.size(), sorting.carried.length()));
  finishing.next();
  finishing.run("lpk_find_cuts", divide_up(2 * (windows + 1), sorting.pieces->shape.work_group),
                given);
  finishing.run("lpk_sort_pieces", windows, given);
  queue.result().ran = sorting.built.shape;
}

}  // namespace lanepack::detail
