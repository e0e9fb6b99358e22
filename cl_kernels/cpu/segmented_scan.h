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

// Scans `count` items onto `running`. Sets `totals` to the total through each or, if `exclusive`,
// through the one before each.
LPK_INLINE void lpk_walk_run(const lpk_chain* job, size_t position, uint count, uint heads,
                             bool exclusive, lpk_accumulator* running, lpk_accumulator* totals) {
  for (size_t k = 0; k < count; ++k) {
    const lpk_accumulator item = lpk_lift_at(&job->launch, &job->input, position + k);
    const lpk_accumulator before = *running;
    *running = heads >> k & 1 ? item : lpk_accumulate(&job->launch, before, item);
    totals[k] = exclusive ? before : *running;
  }
}

#if LPK_PLAIN_SUM && defined(__clang__)

typedef lpk_accumulator lpk_sums __attribute__((ext_vector_type(8), aligned(1)));

// `sums`, plus `earlier` in the lanes whose bit in `cut` is 0, from bit `first` on.
LPK_INLINE lpk_sums lpk_add_unless(uint cut, uint first, lpk_sums earlier, lpk_sums sums) {
  const int8 joined = (cut & (uint8)(1, 2, 4, 8, 16, 32, 64, 128) << first) == 0;
  return __builtin_convertvector(joined, __typeof__(sums == sums)) ? earlier + sums : sums;
}

// The same for a whole run, eight items at a time, in three steps across one vector.
LPK_INLINE void lpk_walk_whole_run(const lpk_chain* job, size_t position, uint heads,
                                   bool exclusive, lpk_accumulator* running,
                                   lpk_accumulator* totals) {
  // A lane is cut off from the one 2, 4 or 8 before it by a head among that many, up to its own.
  const uint within2 = heads | (heads << 1 & 0xfefefefe);
  const uint within4 = within2 | (within2 << 2 & 0xfcfcfcfc);
  const uint within8 = within4 | (within4 << 4 & 0xf0f0f0f0);
  lpk_sums before = *running;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; k += 8) {
    lpk_sums sums = *(global const lpk_sums*)(job->input.items + position + k);
    sums = lpk_add_unless(heads | 0x01010101, k, sums.s00123456, sums);
    sums = lpk_add_unless(within2 | 0x03030303, k, sums.s00012345, sums);
    sums = lpk_add_unless(within4 | 0x0f0f0f0f, k, sums.s00000123, sums);
    sums = lpk_add_unless(within8, k, before, sums);
    *(lpk_sums*)(totals + k) =
        exclusive ? __builtin_shufflevector(before, sums, 0, 8, 9, 10, 11, 12, 13, 14) : sums;
    before = sums.s77777777;
  }
  *running = before.s0;
}

#else

LPK_INLINE void lpk_walk_whole_run(const lpk_chain* job, size_t position, uint heads,
                                   bool exclusive, lpk_accumulator* running,
                                   lpk_accumulator* totals) {
  lpk_walk_run(job, position, LPK_RUN, heads, exclusive, running, totals);
}

#endif

// Callers give a constant `count` where they can, so that `totals` stays in registers.
LPK_INLINE void lpk_scan_run(const lpk_chain* job, size_t position, uint count, uint heads,
                             bool exclusive, lpk_accumulator* running, lpk_accumulator* totals) {
  LPK_PREFETCH(&job->input, position, LPK_RUN, LPK_AHEAD);
  if (count == LPK_RUN) {
    lpk_walk_whole_run(job, position, heads, exclusive, running, totals);
  } else {
    lpk_walk_run(job, position, count, heads, exclusive, running, totals);
  }
}

LPK_INLINE void lpk_finish_run(const lpk_chain* job, size_t position, uint count, uint heads,
                               bool exclusive, lpk_accumulator* running,
                               local lpk_output* scanned) {
  lpk_accumulator totals[LPK_RUN];
  lpk_scan_run(job, position, count, heads, exclusive, running, totals);
  for (uint k = 0; k < count; ++k) {
    scanned[k] =
        exclusive ? lpk_finish_exclusive(job, heads >> k & 1, totals[k]) : lpk_output_of(totals[k]);
  }
}

// Scans the tile at `first` onto `running`, in `scanned`, and writes its items in [begin, end).
LPK_INLINE void lpk_write_scan(const lpk_chain* job, local const uint* heads,
                               local lpk_output* scanned, uint first, uint begin, uint end,
                               lpk_accumulator running) {
  size_t at = 0;
  for (; job->exclusive && at + LPK_RUN <= end; at += LPK_RUN) {
    lpk_finish_run(job, first + at, LPK_RUN, heads[at / LPK_RUN], true, &running, scanned + at);
  }
  for (; at + LPK_RUN <= end; at += LPK_RUN) {
    lpk_finish_run(job, first + at, LPK_RUN, heads[at / LPK_RUN], false, &running, scanned + at);
  }
  if (at < end) {
    lpk_finish_run(job, first + at, end % LPK_RUN, heads[at / LPK_RUN], job->exclusive, &running,
                   scanned + at);
  }
  lpk_stream(job->output + first + begin, scanned + begin, (end - begin) * sizeof(lpk_output));
}
