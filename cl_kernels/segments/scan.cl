// Scan of segments with known edges in one pass, on any subgroup back end.
#include "segments/job.h"
// This needs the job.
#include "tile/segmented_scan.h"

LPK_INLINE uint lpk_last_head(const lpk_segments_job* job, uint position) {
  if (lpk_strays(job, position + LPK_SHARE - 1, 1)) return LPK_SHARE - 1;
  const ulong start = job->launch.start + position;
  const ulong later = lpk_edge_from(job, position / LPK_TILE, start + LPK_SHARE);
  return later == 0 ? LPK_SHARE : min(lpk_edge(job, later - 1) - start, (ulong)LPK_SHARE);
}

LPK_KERNEL void lpk_segments(LPK_PARAMETERS(segments)) {
  LP_SUBGROUP(sg);
  local lpk_segmented_tile stage;
  local lpk_window window;
  local lpk_total board[LPK_SUBGROUPS];
  local uint drawn;
  LPK_JOB(segments, job);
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
  lpk_mark_heads(stage.heads, share, lpk_strays(&job, first + share, LPK_SHARE));
  const lpk_team team = {sg, &window, board};
  lpk_scan_segments(&job, &team, &stage, tile, covered.x, covered.y);
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
