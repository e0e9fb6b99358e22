// A scan that starts again at each head, on a CPU. A tile's heads are a mask for each of its runs.
//
// The algorithm has defined lpk_chain as for fold/segmented.h.
#pragma once

#include "cpu/fold.h"
#include "fold/segmented.h"
#include "tile/one_by_one.h"

// What a tile tells its successors, if its last head is at `from`, or it starts there and has none.
LPK_INLINE lpk_total lpk_total_from(const lpk_chain* job, uint tile, uint from, uint heads) {
  const uint end = tile * LPK_TILE + lpk_items_at(&job->launch, tile * LPK_TILE, LPK_TILE);
  return lpk_total_of(lpk_fold_range(&job->launch, &job->input, from, end - from), heads);
}

// Sets `totals[0]` to `*running`, and the rest to the totals through each of `count` items.
LPK_INLINE void lpk_walk_run(const lpk_chain* job, size_t position, uint count, uint heads,
                             lpk_accumulator* running, lpk_accumulator* totals) {
  totals[0] = *running;
  for (size_t k = 0; k < count; ++k) {
    const lpk_accumulator item = lpk_lift_at(&job->launch, &job->input, position + k);
    *running = heads >> k & 1 ? item : lpk_accumulate(&job->launch, *running, item);
    totals[k + 1] = *running;
  }
}

#if LPK_PLAIN_SUM && defined(__clang__)

typedef lpk_accumulator lpk_sums __attribute__((ext_vector_type(8), aligned(1)));

// `sums`, plus `earlier` in the lanes whose bit in `cut` is 0.
LPK_INLINE lpk_sums lpk_add_unless(uint cut, lpk_sums earlier, lpk_sums sums) {
  const int8 joined = ((int)cut & (int8)(1, 2, 4, 8, 16, 32, 64, 128)) == 0;
  return __builtin_convertvector(joined, __typeof__(sums == sums)) ? earlier + sums : sums;
}

// The same for a whole run, eight items at a time, in three steps across one vector.
LPK_INLINE void lpk_walk_whole_run(const lpk_chain* job, size_t position, uint heads,
                                   lpk_accumulator* running, lpk_accumulator* totals) {
  // A lane is cut off from the one 2, 4 or 8 before it by a head among that many, up to its own.
  const uint within2 = heads | (heads << 1 & 0xfefefefe);
  const uint within4 = within2 | (within2 << 2 & 0xfcfcfcfc);
  const uint within8 = within4 | (within4 << 4 & 0xf0f0f0f0);
  totals[0] = *running;
  lpk_sums before = *running;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; k += 8) {
    lpk_sums sums = *(global const lpk_sums*)(job->input.items + position + k);
    sums = lpk_add_unless(heads >> k | 1, sums.s00123456, sums);
    sums = lpk_add_unless(within2 >> k | 3, sums.s00012345, sums);
    sums = lpk_add_unless(within4 >> k | 15, sums.s00000123, sums);
    sums = lpk_add_unless(within8 >> k, before, sums);
    *(lpk_sums*)(totals + k + 1) = sums;
    before = sums.s77777777;
  }
  *running = before.s0;
}

#else

LPK_INLINE void lpk_walk_whole_run(const lpk_chain* job, size_t position, uint heads,
                                   lpk_accumulator* running, lpk_accumulator* totals) {
  lpk_walk_run(job, position, LPK_RUN, heads, running, totals);
}

#endif

// `totals` has room for LPK_RUN + 1.
LPK_INLINE void lpk_scan_run(const lpk_chain* job, size_t position, uint count, uint heads,
                             lpk_accumulator* running, lpk_accumulator* totals) {
  LPK_PREFETCH(&job->input, position, LPK_RUN, LPK_AHEAD);
  if (count == LPK_RUN) {
    lpk_walk_whole_run(job, position, heads, running, totals);
  } else {
    lpk_walk_run(job, position, count, heads, running, totals);
  }
}

// Scans the tile at `first` onto `running`, in `scanned`, and writes its items in [begin, end).
LPK_INLINE void lpk_write_scan(const lpk_chain* job, local const uint* heads,
                               local lpk_output* scanned, uint first, uint begin, uint end,
                               lpk_accumulator running) {
  for (size_t at = 0; at < end; at += LPK_RUN) {
    const uint count = min((uint)(end - at), (uint)LPK_RUN);
    const uint mask = heads[at / LPK_RUN];
    lpk_accumulator totals[LPK_RUN + 1];
    lpk_scan_run(job, first + at, count, mask, &running, totals);
    if (job->exclusive) {
      for (size_t k = 0; k < count; ++k) {
        scanned[at + k] = lpk_finish_exclusive(job, mask >> (uint)k & 1, totals[k]);
      }
    } else if (count == LPK_RUN) {
      for (size_t k = 0; k < LPK_RUN; ++k) scanned[at + k] = lpk_output_of(totals[k + 1]);
    } else {
      for (size_t k = 0; k < count; ++k) scanned[at + k] = lpk_output_of(totals[k + 1]);
    }
  }
  lpk_stream(job->output + first + begin, scanned + begin, (end - begin) * sizeof(lpk_output));
}
