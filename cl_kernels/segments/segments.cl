// Scans and reductions over segments with known edges, on any subgroup back end. A tile is scanned
// in local memory, and a reduction picks out the totals at the segments' ends.
#include "segments/job.h"
// This needs the job.
#include "group/segmented_scan.h"

LPK_INLINE uint lpk_heads_at(const lpk_segments_job* job, uint position) {
  const ulong start = job->launch.start + position;
  const ulong later = lpk_edge_from(job, position / LPK_TILE, start + LPK_SHARE);
  const ulong last = later == 0 ? LPK_SHARE : lpk_edge(job, later - 1) - start;
  return last < LPK_SHARE ? 1u << (uint)last : 0;
}

LPK_KERNEL void lpk_segments(LPK_PARAMETERS(segments)) {
  LP_SUBGROUP(sg);
  local lpk_segmented_tile stage;
  local lpk_window window;
  local lpk_total board[LPK_SUBGROUPS];
  local uint drawn;
  LPK_JOB(segments, job);

  const uint tile = lpk_take_tile(&job.launch, &drawn);
  const uint first = tile * LPK_TILE;
  const uint count = lpk_open_tile(&job, tile);
  if (count == 0) return;
  const ulong start = job.launch.start + first;
  const ulong own_edge = lpk_first_edge(&job, tile) + get_local_id(0);
  const ulong edges = lpk_first_edge(&job, tile + 1);

  lpk_clear_heads(&job.launch, &stage, first);
  if (count == LPK_TILE && lpk_input_is_aligned(&job.input)) {
    lpk_stage_items(&job, &stage, first, LPK_TILE, true);
  } else {
    lpk_stage_items(&job, &stage, first, count, false);
  }
  for (ulong edge = own_edge; edge < edges;) {
    const ulong here = lpk_edge(&job, edge);
    lpk_mark_heads(&stage, here - start, 1);
    edge = lpk_next_edge(&job, edge, here, edges);
  }

  const lpk_team team = {sg, &window, board};
  lpk_scan_segments(&job, &team, &stage, tile, false, 0);
#if LPK_REDUCES
  // The next tile's first edge may be this one's end.
  const ulong ends = min(edges, lpk_segment_count(&job)) + 1;
  for (ulong edge = own_edge; edge < ends;) {
    const ulong here = lpk_edge(&job, edge);
    if (edge != 0 && here - start - 1 < count && lpk_edge(&job, edge - 1) != here)
      job.output[edge - 1] = lpk_finish(&job, lpk_total_through(&stage, here - start - 1));
    edge = lpk_next_edge(&job, edge, here, ends);
  }
#else
  const uint2 covered = lpk_covered(&job, first, count);
  lpk_write_scan(&job, &stage, first, covered.x, covered.y);
#endif
  lpk_end_tile();
}
