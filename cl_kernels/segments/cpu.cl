// Scans and reductions over segments with known edges, on a CPU. Only a tile's last segment is
// folded before it publishes its state. A reduction then folds each of the others in a plain loop.
#define LPK_FOR_A_CPU
#define LPK_TOTAL_HAS_HEADS
#include "cpu/segmented_scan.h"
#include "segments/job.h"
#include "tile/look_back.h"

LPK_INLINE lpk_total lpk_recount(const lpk_segments_job* job, const lpk_group* group, uint tile) {
  const uint last = tile * LPK_TILE + lpk_items_at(&job->launch, tile * LPK_TILE, LPK_TILE) - 1;
  if (lpk_outside_segments(job, last, 1)) return lpk_total_of(lpk_last_of(lpk_nothing().total), 1);
  const ulong edges = lpk_first_edge(job, tile + 1);
  const bool has_edge = edges != lpk_first_edge(job, tile);
  const uint from = has_edge ? lpk_edge(job, edges - 1) - job->launch.start : tile * LPK_TILE;
  return lpk_total_from(&job->launch, &job->input, tile, from,
                        has_edge | lpk_first_head(&job->launch, from));
}

LPK_DECLARE_LOOK_BACK(lpk_segments_job, lpk_segmented_seed(&job->launch), lpk_recount)

// Writes the totals of the segments that end in the tile. `before` is that of the first one's items
// in earlier tiles, and `last` that of the last one, up to the tile's end.
LPK_INLINE void lpk_write_totals(const lpk_segments_job* job, uint tile, uint count,
                                 lpk_accumulator before, lpk_accumulator last) {
  const lpk_launch* launch = &job->launch;
  const ulong start = launch->start + tile * LPK_TILE;
  const ulong edges = lpk_first_edge(job, tile + 1);
  ulong edge = max(lpk_first_edge(job, tile), 1ul);
  ulong from = lpk_edge(job, edge - 1);
  if (edge < edges && from < start) {
    from = lpk_edge(job, edge++);
    if (from != start) {
      const lpk_accumulator lead =
          lpk_fold_range(launch, &job->input, tile * LPK_TILE, from - start);
      job->output[edge - 2] = LPK_FINISH(job, lpk_accumulate(launch, before, lead));
    }
  }
  while (edge < edges) {
    const ulong here = lpk_edge(job, edge);
    if (here == from) {
      edge = lpk_next_edge(job, edge, here, edges);
      continue;
    }
    const size_t first = from - launch->start;
    LPK_PREFETCH(&job->input, first, 1, LPK_AHEAD);
    job->output[edge++ - 1] =
        LPK_FINISH(job, lpk_fold_range(launch, &job->input, first, here - from));
    from = here;
  }
  if (edges != 0 && edges <= lpk_segment_count(job) && lpk_edge(job, edges) == start + count)
    job->output[edges - 1] = LPK_FINISH(job, last);
}

LPK_INLINE void lpk_mask_heads(const lpk_segments_job* job, uint tile, local uint* masks) {
  const ulong start = job->launch.start + tile * LPK_TILE;
  const ulong edges = lpk_first_edge(job, tile + 1);
  for (size_t row = 0; row < LPK_ROWS; ++row)
    masks[row] = lpk_outside_segments(job, tile * LPK_TILE + row * LPK_RUN, LPK_RUN);
  masks[0] |= lpk_first_head(&job->launch, tile * LPK_TILE);
  for (ulong edge = lpk_first_edge(job, tile); edge < edges;) {
    const ulong here = lpk_edge(job, edge);
    masks[(here - start) / LPK_RUN] |= 1u << (uint)(here - start) % LPK_RUN;
    edge = lpk_next_edge(job, edge, here, edges);
  }
}

LPK_KERNEL void lpk_segments(LPK_PARAMETERS(segments)) {
  local uint masks[LPK_REDUCES ? 1 : LPK_ROWS];
  local lpk_output scanned[LPK_REDUCES ? 1 : LPK_TILE];
  LPK_OPEN_JOB(segments);
  if (LPK_EXCUSES) lpk_cover(job.launch.bound, lpk_covered(&job, 0, job.launch.size));

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint count = lpk_open_tile(&job, tile);
    if (count == 0) continue;
    const lpk_total aggregate = lpk_recount(&job, 0, tile);
    lpk_prefix inclusive;
    const lpk_total before =
        lpk_link_tile(&job, 0, tile, aggregate, aggregate.heads != 0, &inclusive).total;
    lpk_write_carry(&job.launch, tile, inclusive.total);
#if LPK_REDUCES
    lpk_write_totals(&job, tile, count, lpk_last_of(before), lpk_last_of(inclusive.total));
#else
    const uint2 covered = lpk_covered(&job, tile * LPK_TILE, count);
    lpk_mask_heads(&job, tile, masks);
    const lpk_scan_output output = LPK_SCAN_OUTPUT_OF(job);
    lpk_write_scan(&job.launch, &job.input, &output, masks, scanned, tile * LPK_TILE, covered.x,
                   covered.y, lpk_last_of(before));
#endif
  }
  lpk_end_streaming();
  lpk_end_checks(job.launch.bound);
}
