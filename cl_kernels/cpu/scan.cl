// Scan in one pass on a CPU. Folding a tile brings it into the cache, from where it is scanned once
// the look-back has settled.
#include "cpu/fold_tile.h"

LPK_INLINE lpk_total lpk_recount(const lpk_job* job, uint tile) { return lpk_fold_tile(job, tile); }

#include "cpu/look_back.h"

// Scans `count` items, at most a group, onto `running`.
LPK_INLINE lpk_total lpk_scan_group(const lpk_job* job, size_t first, uint count, lpk_total running,
                                    local lpk_output* scanned) {
  lpk_total own = lpk_lift_at(job, first);
  lpk_total through = lpk_combine(&job->launch, running, own);
  scanned[0] = lpk_output_of(through);
  LPK_UNROLL for (uint k = 1; k < LPK_GROUP; ++k) {
    if (k >= count) break;
    own = lpk_combine(&job->launch, own, lpk_lift_at(job, first + k));
    through = lpk_combine(&job->launch, running, own);
    scanned[k] = lpk_output_of(through);
  }
  return through;
}

// Sets `scanned[0]` to `before`, and the rest to the inclusive scan of `size` items, at least one.
LPK_INLINE void lpk_scan_tile(const lpk_job* job, size_t first, uint size, lpk_prefix before,
                              local lpk_output* scanned) {
  scanned[0] = lpk_output_of(before.total);
  lpk_extend(&job->launch, &before, lpk_lift_at(job, first));
  lpk_total running = before.total;
  scanned[1] = lpk_output_of(running);
  size_t k = 1;
  for (; k + LPK_GROUP <= size; k += LPK_GROUP) {
    // The tile this worker will probably take next.
    lpk_prefetch(job->input + first + k + get_num_groups(0) * LPK_TILE);
    running = lpk_scan_group(job, first + k, LPK_GROUP, running, scanned + k + 1);
  }
  if (k < size) lpk_scan_group(job, first + k, size - k, running, scanned + k + 1);
}

LPK_KERNEL void lpk_scan(LPK_JOB_PARAMETERS) {
  local lpk_output scanned[LPK_TILE + 1];
  LPK_JOB(job);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint size = lpk_items_at(&job.launch, first, LPK_TILE);
    if (size == 0) continue;
    const lpk_total total = lpk_fold_tile(&job, tile);
    const lpk_prefix before = lpk_look_back(&job, tile, total);
    lpk_prefix through = before;
    lpk_extend(&job.launch, &through, total);
    if (tile == job.launch.tiles - 1) lpk_hand_on(&job, &through);
    lpk_scan_tile(&job, first, size, before, scanned);
    lpk_stream(job.output + first, scanned + !job.exclusive, size * sizeof(lpk_output));
  }
  lpk_end_streaming();
}
