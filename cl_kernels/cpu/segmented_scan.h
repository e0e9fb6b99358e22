// A scan that starts again at each head, on a CPU. A tile's heads are a mask for each of its runs.
#pragma once

#include "cpu/fold.h"
#include "fold/segmented.h"

// Scans `count` items onto `running`. Sets `totals` to the total through each or, if `exclusive`,
// through the one before each.
LPK_INLINE void lpk_walk_run(const lpk_launch* launch, const lpk_input_source* input,
                             size_t position, uint count, uint heads, bool exclusive,
                             lpk_accumulator* running, lpk_accumulator* totals) {
  LPK_IN_ORDER for (size_t k = 0; k < count; ++k) {
    const lpk_accumulator item = lpk_lift_at(launch, input, position + k);
    const lpk_accumulator before = *running;
    *running = heads >> k & 1 ? item : lpk_accumulate(launch, before, item);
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
LPK_INLINE void lpk_walk_whole_run(const lpk_launch* launch, const lpk_input_source* input,
                                   size_t position, uint heads, bool exclusive,
                                   lpk_accumulator* running, lpk_accumulator* totals) {
  // A lane is cut off from what comes before its group of 2, 4 or 8 by a head there, up to its own.
  const uint within2 = heads | (heads & 0x55555555) << 1;
  const uint within4 = within2 | (within2 & 0x22222222) * 0x6;
  const uint within8 = within4 | (within4 & 0x08080808) * 0x1e;
  lpk_sums before = *running;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; k += 8) {
    lpk_sums sums = *(global const lpk_sums*)(input->items + position + k);
    sums = lpk_add_unless(heads | 0x55555555, k, sums.s00224466, sums);
    sums = lpk_add_unless(within2 | 0x33333333, k, sums.s11115555, sums);
    sums = lpk_add_unless(within4 | 0x0f0f0f0f, k, sums.s33333333, sums);
    sums = lpk_add_unless(within8, k, before, sums);
    *(lpk_sums*)(totals + k) =
        exclusive ? __builtin_shufflevector(before, sums, 0, 8, 9, 10, 11, 12, 13, 14) : sums;
    before = sums.s77777777;
  }
  *running = before.s0;
}

#else

LPK_INLINE void lpk_walk_whole_run(const lpk_launch* launch, const lpk_input_source* input,
                                   size_t position, uint heads, bool exclusive,
                                   lpk_accumulator* running, lpk_accumulator* totals) {
  if (!LPK_MONOTONIC || heads != 0) {
    lpk_walk_run(launch, input, position, LPK_RUN, heads, exclusive, running, totals);
    return;
  }
  // A long segment is walked twice, so eight items at a time do not wait for the running total.
  lpk_accumulator before, own;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    const lpk_accumulator item = lpk_lift_at(launch, input, position + k);
    const lpk_accumulator last = *running;
    if (k % 8 == 0) before = last;
    own = k % 8 == 0 ? item : lpk_accumulate(launch, own, item);
    *running = lpk_accumulate(launch, before, own);
    totals[k] = exclusive ? last : *running;
  }
}

#endif

// Callers give a constant `count` where they can, so that `totals` stays in registers.
LPK_INLINE void lpk_scan_run(const lpk_launch* launch, const lpk_input_source* input,
                             size_t position, uint count, uint heads, bool exclusive,
                             lpk_accumulator* running, lpk_accumulator* totals) {
  LPK_PREFETCH(input, position, LPK_RUN, LPK_AHEAD);
  if (count == LPK_RUN) {
    lpk_walk_whole_run(launch, input, position, heads, exclusive, running, totals);
  } else {
    lpk_walk_run(launch, input, position, count, heads, exclusive, running, totals);
  }
}

// A tile's aggregate, if its last head is at `from`, or it starts there and has none.
LPK_INLINE lpk_total lpk_total_from(const lpk_launch* launch, const lpk_input_source* input,
                                    uint tile, uint from, uint heads) {
  const uint end = tile * LPK_TILE + lpk_items_at(launch, tile * LPK_TILE, LPK_TILE);
#if LPK_MONOTONIC
  // It must round as the scan will. As heads, the run's items before `from` reach no operator.
  lpk_accumulator running = lpk_last_of(lpk_nothing().total);
  lpk_accumulator unused[LPK_RUN];
  size_t at = from - from % LPK_RUN;
  lpk_scan_run(launch, input, at, min(end - (uint)at, (uint)LPK_RUN),
               lpk_first_bits(from % LPK_RUN + 1), false, &running, unused);
  LPK_IN_ORDER while ((at += LPK_RUN) + LPK_RUN <= end)
      lpk_scan_run(launch, input, at, LPK_RUN, 0, false, &running, unused);
  if (at < end) lpk_scan_run(launch, input, at, end % LPK_RUN, 0, false, &running, unused);
  return lpk_total_of(running, heads);
#else
  return lpk_total_of(lpk_fold_range(launch, input, from, end - from), heads);
#endif
}

// How far the scan of a tile has got. A monotonic one starts again with the tile, and each item up
// to the first head then takes the total of the earlier tiles.
typedef struct {
  lpk_accumulator running;
  lpk_accumulator tiles;
  uint headed;
} lpk_walk;

LPK_INLINE void lpk_finish_run(const lpk_launch* launch, const lpk_input_source* input,
                               const lpk_scan_output* output, size_t position, uint count,
                               uint heads, bool exclusive, lpk_walk* walk,
                               local lpk_output* scanned) {
  const uint starts = LPK_MONOTONIC && position % LPK_TILE == 0;
  lpk_accumulator totals[LPK_RUN];
  lpk_scan_run(launch, input, position, count, heads | starts, exclusive, &walk->running, totals);
  if (LPK_MONOTONIC && !walk->headed) {
    // The total before the tile's first item is that of the earlier tiles already.
    const uint open = lpk_before_heads(heads) & ~(exclusive & starts);
    for (uint k = 0; k < count; ++k) {
      totals[k] = open >> k & 1 ? lpk_accumulate(launch, walk->tiles, totals[k]) : totals[k];
    }
    walk->headed = heads != 0;
  }
  for (uint k = 0; k < count; ++k) {
    scanned[k] = exclusive ? lpk_finish_exclusive(launch, output, heads >> k & 1, totals[k])
                           : lpk_output_of(totals[k]);
  }
}

// Scans the tile at `first` onto `before`, in `scanned`, and writes its items in [begin, end).
LPK_INLINE void lpk_write_scan(const lpk_launch* launch, const lpk_input_source* input,
                               const lpk_scan_output* output, local const uint* heads,
                               local lpk_output* scanned, uint first, uint begin, uint end,
                               lpk_accumulator before) {
  lpk_walk walk = {before, before, false};
  size_t at = 0;
  for (; output->exclusive && at + LPK_RUN <= end; at += LPK_RUN) {
    lpk_finish_run(launch, input, output, first + at, LPK_RUN, heads[at / LPK_RUN], true, &walk,
                   scanned + at);
  }
  for (; at + LPK_RUN <= end; at += LPK_RUN) {
    lpk_finish_run(launch, input, output, first + at, LPK_RUN, heads[at / LPK_RUN], false, &walk,
                   scanned + at);
  }
  if (at < end) {
    lpk_finish_run(launch, input, output, first + at, end % LPK_RUN, heads[at / LPK_RUN],
                   output->exclusive, &walk, scanned + at);
  }
  lpk_stream(output->items + first + begin, scanned + begin, (end - begin) * sizeof(lpk_output));
}
