// Reduction of segments with known edges, on any subgroup back end, with no look-back.
//
// Each work-group has a range of tiles. It scans each in local memory, and picks out the totals at
// the segments' ends. One segment may have begun in an earlier range: its total here is the range's
// lead, to which one more kernel adds the rest.
#define LPK_TOTAL_HAS_HEADS
#include "group/segmented_scan.h"
#include "segments/job.h"

LPK_INLINE uint lpk_tiles_each(const lpk_segments_job* job) {
  return lpk_divide_up(job->launch.tiles, job->range_count);
}

// Where the tile starts, or the launch ends, from the call's first item.
LPK_INLINE ulong lpk_start_of(const lpk_launch* launch, uint tile) {
  return launch->start + min((ulong)tile * LPK_TILE, (ulong)launch->size);
}

// Writes the totals of the segments that end in the scanned tile at `start`, for this work-item's
// edges from `edge` up to `ends`.
LPK_INLINE void lpk_write_totals(const lpk_segments_job* job, local const lpk_segmented_tile* stage,
                                 ulong range_start, ulong start, uint count, ulong edge,
                                 ulong ends) {
  while (edge < ends) {
    const ulong here = lpk_edge(job, edge);
    const ulong from = lpk_edge(job, edge == 0 ? 0 : edge - 1);
    if (here - start - 1 < count && from != here) {
      const uint j = here - start - 1;
      const uint share = j / LPK_SHARE * LPK_SHARE;
      lpk_accumulator total = stage->slots[lpk_slot_of(j)];
      if (max(from, range_start) < start + share)
        total = lpk_accumulate(&job->launch, stage->slots[lpk_slot_of(share) - 1], total);
      if (from < range_start) {
        job->leads[get_group_id(0)] = lpk_total_of(total, 0);
      } else {
        job->output[edge - 1] = LPK_FINISH(job, total);
      }
    }
    edge = lpk_next_edge(job, edge, here, ends);
  }
}

LPK_KERNEL void lpk_segments(LPK_PARAMETERS(segments)) {
  LP_SUBGROUP(sg);
  local lpk_segmented_tile stage;
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  LPK_OPEN_JOB(segments);
  const lpk_launch* launch = &job.launch;
  const uint lane = lp_linear_id(sg);
  if (LPK_EXCUSES) lpk_cover(job.launch.bound, lpk_covered(&job, 0, job.launch.size));

  const uint begin = min((uint)get_group_id(0) * lpk_tiles_each(&job), launch->tiles);
  const uint end = min(begin + lpk_tiles_each(&job), launch->tiles);
  if (lpk_open_tile(&job, begin) == 0) return;
  const ulong range_edge = lpk_first_edge(&job, begin);
  ulong edges = range_edge;
  lpk_total so_far = lpk_nothing().total;
  stage.heads[lane] = lane == 0;  // The range's first item is scanned as if it were a head.
  uint tile = begin;
  do {
    const ulong own_edge = edges + get_local_id(0);
    edges = lpk_first_edge(&job, tile + 1);
    const ulong start = lpk_start_of(launch, tile);
    const uint count = lpk_items_at(launch, tile * LPK_TILE, LPK_TILE);
    barrier(CLK_LOCAL_MEM_FENCE);  // The last tile has been read, and the heads are cleared.

    lpk_stage_items(launch, &job.input, &stage, tile * LPK_TILE, count);
    for (ulong edge = own_edge; edge < edges;) {
      const ulong here = lpk_edge(&job, edge);
      lpk_mark_heads(stage.heads, here - start, 1);
      edge = lpk_next_edge(&job, edge, here, edges);
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their shares.

    const uint heads = atomic_xchg(&stage.heads[lane], 0) |
                       lpk_outside_segments(&job, tile * LPK_TILE + lane * LPK_SHARE, LPK_SHARE);
    lpk_prefix in_tile;
    const lpk_total own =
        lpk_fold_shares(sg, launch, &stage, subgroup_totals, count, heads, true, &in_tile);
    lpk_prefix before = lpk_just(so_far);
    if (lane * LPK_SHARE < count) lpk_join(launch, &before, &in_tile);
    stage.slots[lpk_slot_of(lane * LPK_SHARE) - 1] = lpk_last_of(before.total);
    so_far = lpk_combine(launch, so_far, own);
    barrier(CLK_LOCAL_MEM_FENCE);  // Every share is scanned before any total is read.

    // The next tile's first edge may be this one's end.
    const ulong ends = min(edges, lpk_segment_count(&job)) + 1;
    lpk_write_totals(&job, &stage, lpk_start_of(launch, begin), start, count, own_edge, ends);
  } while (++tile < end);

  so_far.heads = edges != range_edge | lpk_first_head(launch, begin) |
                 lpk_outside_segments(&job, begin * LPK_TILE, 1);
  if (lane == 0) job.ranges[get_group_id(0)] = so_far;
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}

// Writes the total of the segment that began before range `k` and ends in it, if there is one.
LPK_INLINE void lpk_write_lead(const lpk_segments_job* job, uint k, lpk_total before) {
  const lpk_launch* launch = &job->launch;
  const uint tiles = lpk_tiles_each(job);
  const ulong edge = lpk_first_edge(job, k * tiles);
  const ulong here = edge - 1 < lpk_segment_count(job) ? lpk_edge(job, edge) : 0;
  if (here > lpk_start_of(launch, k * tiles) && here <= lpk_start_of(launch, (k + 1) * tiles))
    job->output[edge - 1] =
        LPK_FINISH(job, lpk_last_of(lpk_combine(launch, before, job->leads[k])));
}

// After lpk_segments. Every work-group scans all the ranges' totals. They take turns at a lane's
// leads, each of which is several loads away.
LPK_KERNEL void lpk_join_ranges(LPK_PARAMETERS(segments)) {
  LP_SUBGROUP(sg);
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  LPK_OPEN_JOB(segments);
  const lpk_launch* launch = &job.launch;

  const uint tiles = lpk_tiles_each(&job);
  const uint count = lpk_tile_size(&job, 0) == 0 ? 0 : lpk_divide_up(launch->tiles, tiles);
  const uint each = max(lpk_divide_up(count, LPK_WORK_GROUP), 1u);
  const uint first = lp_linear_id(sg) * each;
  const uint end = min(first + each, count);
  lpk_prefix own = lpk_nothing();
  for (uint k = first; k < end; ++k) lpk_extend(launch, &own, job.ranges[k]);
  lpk_prefix earlier;
  lpk_scan_lanes(sg, launch, subgroup_totals, own.total, lpk_divide_up(count, each), &earlier);

  lpk_prefix before = lpk_segmented_seed(launch);
  if (first < end) lpk_join(launch, &before, &earlier);
  for (uint k = first; k < end; ++k) {
    const bool its_turn = (k - first) % get_num_groups(0) == get_group_id(0);
    if (its_turn) lpk_write_lead(&job, k, before.total);
    lpk_extend(launch, &before, job.ranges[k]);
    if (its_turn && k == count - 1) lpk_write_carry(launch, launch->tiles - 1, before.total);
  }
  lpk_end_checks(job.launch.bound);
}
