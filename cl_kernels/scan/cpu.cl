// Scan in one pass on a CPU. Folding a tile brings it into the cache, from where it is scanned once
// the look-back has settled.
#define LPK_FOR_A_CPU
#include "cpu/fold.h"
#include "scan/job.h"
#include "tile/one_by_one.h"

LPK_INLINE lpk_total lpk_recount(const lpk_scan_job* job, const lpk_team* team, uint tile) {
  return lpk_fold_tile(&job->launch, &job->input, tile);
}

// What the cache holds for an item until it is written.
#if LPK_FEEDS_EXPRESSION
typedef lpk_total lpk_scanned;
#define LPK_SCANNED(total) (total)
#else
typedef lpk_output lpk_scanned;
#define LPK_SCANNED(total) lpk_output_of(total)
#endif

// Items that are scanned apart from the running total, so that it is not waited for at each one.
#define LPK_GROUP 8

#if LPK_PLAIN_SUM && defined(__clang__)

typedef lpk_total lpk_totals __attribute__((ext_vector_type(LPK_GROUP), aligned(1)));

// Scans a group onto `running`, in three steps across one vector. Adding -0 changes no float.
LPK_INLINE void lpk_scan_group(const lpk_scan_job* job, size_t first, lpk_total* running,
                               local lpk_scanned* scanned) {
  const lpk_totals none = (lpk_total) - (lpk_total)0;
  lpk_totals sums = *(global const lpk_totals*)(job->input.items + first);
  sums += __builtin_shufflevector(sums, none, 8, 0, 1, 2, 8, 4, 5, 6);
  sums += __builtin_shufflevector(sums, none, 8, 8, 0, 1, 8, 8, 4, 5);
  sums += __builtin_shufflevector(sums, none, 8, 8, 8, 8, 3, 3, 3, 3);
  *(local lpk_totals*)scanned = *running + sums;
  *running = lpk_combine(&job->launch, *running, sums.s7);
}

#else

// Scans a group onto `running`.
LPK_INLINE void lpk_scan_group(const lpk_scan_job* job, size_t first, lpk_total* running,
                               local lpk_scanned* scanned) {
  const lpk_total before = *running;
  lpk_prefix own = lpk_nothing();
  LPK_UNROLL for (uint k = 0; k < LPK_GROUP; ++k) {
    lpk_extend(&job->launch, &own, lpk_lift_at(&job->launch, &job->input, first + k));
    *running = lpk_combine(&job->launch, before, own.total);
    scanned[k] = LPK_SCANNED(*running);
  }
}

#endif

// Sets `scanned[0]` to `before`, and the rest to the inclusive scan of `size` items, at least one.
LPK_INLINE void lpk_scan_tile(const lpk_scan_job* job, size_t first, uint size, lpk_prefix before,
                              local lpk_scanned* scanned) {
  scanned[0] = LPK_SCANNED(before.total);
  size_t k = 0;
  for (; before.present && k + 2 * LPK_GROUP <= size; k += 2 * LPK_GROUP) {
    // The tile this worker will probably take next.
    LPK_PREFETCH(&job->input, first + k + get_num_groups(0) * LPK_TILE, 2 * LPK_GROUP, 0);
    lpk_scan_group(job, first + k, &before.total, scanned + k + 1);
    lpk_scan_group(job, first + k + LPK_GROUP, &before.total, scanned + k + LPK_GROUP + 1);
  }
  for (; k < size; ++k) {
    lpk_extend(&job->launch, &before, lpk_lift_at(&job->launch, &job->input, first + k));
    scanned[k + 1] = LPK_SCANNED(before.total);
  }
}

LPK_KERNEL void lpk_scan(LPK_PARAMETERS(scan)) {
  local lpk_scanned scanned[LPK_TILE + 1];
  LPK_JOB(scan, job);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint size = lpk_items_at(&job.launch, first, LPK_TILE);
    lpk_pass_on_none(&job, tile);
    if (size == 0) continue;
    const lpk_total total = lpk_fold_tile(&job.launch, &job.input, tile);
    lpk_prefix through;
    const lpk_prefix before = lpk_link_tile(&job, 0, tile, total, false, &through);
    if (tile == job.launch.tiles - 1) lpk_hand_on(&job.launch, job.initial, &through);
    lpk_scan_tile(&job, first, size, before, scanned);
#if LPK_FEEDS_EXPRESSION
    for (size_t k = 0; k < size; ++k) lpk_feed(&job, first + k, scanned[k], scanned[k + 1]);
#else
    lpk_stream(job.output + first, scanned + !job.exclusive, size * sizeof(lpk_output));
#endif
  }
  lpk_end_streaming();
}
