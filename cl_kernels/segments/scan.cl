// Scan of segments with known edges in one pass, on any subgroup back end.
#define LPK_TOTAL_HAS_HEADS
#include "segments/job.h"
#include "tile/segmented_scan.h"

// The place of the last head in the share at `position`, or LPK_SHARE if it has none.
LPK_INLINE uint lpk_last_head(const lpk_segments_job* job, uint position) {
  if (lpk_outside_segments(job, position + LPK_SHARE - 1, 1)) return LPK_SHARE - 1;
  const ulong start = job->launch.start + position;
  const ulong later = lpk_edge_from(job, position / LPK_TILE, start + LPK_SHARE);
  return later == 0 ? LPK_SHARE : min(lpk_edge(job, later - 1) - start, (ulong)LPK_SHARE);
}

LPK_INLINE lpk_total lpk_recount(const lpk_segments_job* job, const lpk_group* group, uint tile) {
  const uint first = tile * LPK_TILE + lp_linear_id(group->sg) * LPK_SHARE;
  return lpk_recount_shares(&job->launch, &job->input, group, first, lpk_last_head(job, first));
}

LPK_DECLARE_LOOK_BACK(lpk_segments_job, lpk_segmented_seed(&job->launch), lpk_recount)

LPK_KERNEL void lpk_segments(LPK_PARAMETERS(segments)) {
  LP_SUBGROUP(sg);
  local lpk_segmented_tile stage;
  local lpk_window window;
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  local uint drawn;
  LPK_OPEN_JOB(segments);
  if (LPK_EXCUSES) lpk_cover(job.launch.bound, lpk_covered(&job, 0, job.launch.size));

  const uint tile = lpk_take_tile(&job.launch, &drawn);
  const uint first = tile * LPK_TILE;
  const uint count = lpk_open_tile(&job, tile);
  if (count == 0) return;
  ulong edge = lpk_first_edge(&job, tile) + get_local_id(0);
  const ulong edges = lpk_first_edge(&job, tile + 1);
  const uint2 covered = lpk_covered(&job, first, count);

  lpk_clear_heads(&job.launch, &stage, first);
  lpk_stage_items(&job.launch, &job.input, &stage, first, count);
  LPK_PREFETCH_TILE(&job.launch, &job.input, tile);
  while (edge < edges) {
    const ulong here = lpk_edge(&job, edge);
    lpk_mark_heads(stage.heads, here - job.launch.start - first, 1);
    edge = lpk_next_edge(&job, edge, here, edges);
  }
  const uint share = get_local_id(0) * LPK_SHARE;
  lpk_mark_heads(stage.heads, share, lpk_outside_segments(&job, first + share, LPK_SHARE));
  const lpk_group group = {sg, &window, subgroup_totals};
  uint heads;
  lpk_in_tile in_tile;
  const lpk_total aggregate =
      lpk_reduce_staged(&job.launch, &group, &stage, count, &heads, &in_tile);
  lpk_prefix inclusive;
  lpk_prefix before =
      lpk_link_tile(&job, &group, tile, aggregate, aggregate.heads != 0, &inclusive);
  if (get_local_id(0) == 0) lpk_write_carry(&job.launch, tile, inclusive.total);
  const lpk_scan_output output = LPK_SCAN_OUTPUT_OF(job);
  lpk_scan_staged(sg, &job.launch, &output, &stage, tile, heads, &in_tile, &before, covered.x,
                  covered.y);
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
