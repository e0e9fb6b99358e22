// Scan in one pass on a CPU. A tile is scanned on its own into the cache, and takes the total
// before it once the look-back has settled. That order is nested, with or without
// LPK_MONOTONIC; see docs/architecture.md.
#define LPK_FOR_A_CPU
#include "cpu/worker.h"
#include "scan/job.h"
#include "tile/look_back.h"

// Items that are scanned apart from the running total, so that it is not waited for at each one.
#define LPK_GROUP 8
// Items that are written at a time, which are whole cache lines of any type.
#define LPK_BATCH 256

#if LPK_PLAIN_SUM && defined(__clang__)

typedef lpk_total lpk_totals __attribute__((ext_vector_type(LPK_GROUP), aligned(1)));

// Scans a group onto `running`, in three steps across one vector. Adding -0 changes no float.
LPK_INLINE void lpk_scan_group(const lpk_scan_job* job, size_t first, lpk_total* running,
                               bool stores, local lpk_total* totals) {
  const lpk_totals none = (lpk_total) - (lpk_total)0;
  lpk_totals sums = *(global const lpk_totals*)(job->input.items + first);
  sums += __builtin_shufflevector(sums, none, 8, 0, 8, 2, 8, 4, 8, 6);
  sums += __builtin_shufflevector(sums, none, 8, 8, 1, 1, 8, 8, 5, 5);
  sums += __builtin_shufflevector(sums, none, 8, 8, 8, 8, 3, 3, 3, 3);
  if (stores) *(local lpk_totals*)totals = *running + sums;
  *running = lpk_combine(&job->launch, *running, sums.s7);
}

#else

// Scans a group onto `running`.
LPK_INLINE void lpk_scan_group(const lpk_scan_job* job, size_t first, lpk_total* running,
                               bool stores, local lpk_total* totals) {
  const lpk_total before = *running;
  lpk_prefix own = lpk_nothing();
  LPK_UNROLL for (uint k = 0; k < LPK_GROUP; ++k) {
    lpk_extend(&job->launch, &own, lpk_lift_at(&job->launch, &job->input, first + k));
    *running = lpk_combine(&job->launch, before, own.total);
    if (stores) totals[k] = *running;
  }
}

#endif

// Returns the total of `size` items, at least one. With `stores`, `totals` gets their scan.
// Vectorised, the loops would round another way without it; see LPK_IN_ORDER.
LPK_INLINE lpk_total lpk_scan_tile(const lpk_scan_job* job, size_t first, uint size, bool stores,
                                   local lpk_total* totals) {
  lpk_prefix running = lpk_nothing();
  size_t k = 0;
  LPK_SCALAR for (; k <= (size - 1) % (2 * LPK_GROUP); ++k) {
    lpk_extend(&job->launch, &running, lpk_lift_at(&job->launch, &job->input, first + k));
    if (stores) totals[k] = running.total;
  }
  LPK_SCALAR for (; k < size; k += 2 * LPK_GROUP) {
    // The tile this worker will probably take next.
    LPK_PREFETCH(&job->input, first + k + get_num_groups(0) * LPK_TILE, 2 * LPK_GROUP, 0);
    lpk_scan_group(job, first + k, &running.total, stores, totals + k);
    lpk_scan_group(job, first + k + LPK_GROUP, &running.total, stores, totals + k + LPK_GROUP);
  }
  return running.total;
}

LPK_INLINE lpk_total lpk_recount(const lpk_scan_job* job, const lpk_group* group, uint tile) {
  return lpk_scan_tile(job, tile * LPK_TILE, LPK_TILE, false, 0);
}

LPK_DECLARE_LOOK_BACK(lpk_scan_job, lpk_seed(job), lpk_recount)

// Slot 0 is for the total before the tile. An output is no larger than a total, and takes its
// place.
typedef union {
  lpk_total totals[LPK_TILE + 1];
  lpk_output outputs[LPK_TILE + 1];
} lpk_slots;

LPK_INLINE void lpk_settle(local lpk_slots* slots, size_t k, lpk_total total) {
  if (LPK_FEEDS_EXPRESSION) {
    slots->totals[k] = total;
  } else {
    slots->outputs[k] = lpk_output_of(total);
  }
}

// Writes the items in [begin, end) of the tile at `first`. Slot `begin` is settled.
LPK_INLINE void lpk_write_batch(const lpk_scan_job* job, local lpk_slots* slots,
                                const lpk_prefix* before, size_t first, size_t begin, size_t end) {
  for (size_t k = begin + 1; k <= end; ++k) {
    lpk_settle(slots, k, lpk_after(&job->launch, before, slots->totals[k]));
  }
#if LPK_FEEDS_EXPRESSION
  for (size_t k = begin; k < end; ++k)
    lpk_feed(job, first + k, slots->totals[k], slots->totals[k + 1]);
#else
  lpk_stream(job->output + first + begin, slots->outputs + begin + !job->exclusive,
             (end - begin) * sizeof(lpk_output));
#endif
}

LPK_KERNEL void lpk_scan(LPK_PARAMETERS(scan)) {
  local lpk_slots slots;
  LPK_OPEN_JOB(scan);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint size = lpk_items_at(&job.launch, first, LPK_TILE);
    lpk_carry_if_empty(&job, tile);
    if (size == 0) continue;
    const lpk_total total = lpk_scan_tile(&job, first, size, true, slots.totals + 1);
    lpk_prefix inclusive;
    const lpk_prefix before = lpk_link_tile(&job, 0, tile, total, false, &inclusive);
    if (tile == job.launch.tiles - 1) lpk_write_carry(&job.launch, job.initial, &inclusive);
    lpk_settle(&slots, 0, before.total);
    // Batches end on the output's cache lines, and are added up while those before them drain.
    for (size_t at = 0, end; at < size; at = end) {
      const size_t past_line = (size_t)(job.output + first + at) % LPK_CACHE_LINE;
      end = min((uint)(at + LPK_BATCH - past_line / sizeof(lpk_written)), size);
      lpk_write_batch(&job, &slots, &before, first, at, end);
    }
  }
  lpk_end_streaming();
  lpk_end_checks(job.launch.bound);
}
