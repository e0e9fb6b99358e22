// The total of a range of items, in an order that keeps a core's vector and scalar units busy.
#pragma once

#include "cpu/worker.h"
#include "fold/items.h"

#if LPK_FINDS_EXTREME
#include "cpu/extreme.h"
#else

#if LPK_COMMUTATIVE

LPK_INLINE lpk_accumulator lpk_fold_blocks(const lpk_launch* launch, const lpk_input_source* input,
                                           size_t first, uint blocks) {
  lpk_accumulator totals[LPK_BLOCK];
  LPK_PREFETCH(input, first, LPK_BLOCK, LPK_AHEAD);
  for (size_t k = 0; k < LPK_BLOCK; ++k) totals[k] = lpk_lift_at(launch, input, first + k);
  while (--blocks != 0) {
    first += LPK_BLOCK;
    LPK_PREFETCH(input, first, LPK_BLOCK, LPK_AHEAD);
    for (size_t k = 0; k < LPK_BLOCK; ++k) {
      totals[k] = lpk_accumulate(launch, totals[k], lpk_lift_at(launch, input, first + k));
    }
  }
  LPK_UNROLL for (size_t half_way = LPK_BLOCK / 2; half_way != 0; half_way /= 2) {
    for (size_t k = 0; k < half_way; ++k) {
      totals[k] = lpk_accumulate(launch, totals[k], totals[k + half_way]);
    }
  }
  return totals[0];
}

#else

LPK_INLINE lpk_accumulator lpk_fold_blocks(const lpk_launch* launch, const lpk_input_source* input,
                                           size_t first, uint blocks) {
  // Runs are folded apart from the running total, so that the core can work on several at once.
  const size_t end = first + blocks * LPK_BLOCK;
  lpk_accumulator total = lpk_fold_serially(launch, input, first, LPK_RUN);
  while ((first += LPK_RUN) < end) {
    LPK_PREFETCH(input, first, LPK_RUN, LPK_AHEAD);
    total = lpk_accumulate(launch, total, lpk_fold_serially(launch, input, first, LPK_RUN));
  }
  return total;
}

#endif

// The total of less than a block, such as a short segment.
LPK_INLINE lpk_accumulator lpk_fold_few(const lpk_launch* launch, const lpk_input_source* input,
                                        size_t first, uint count) {
#if LPK_PLAIN_SUM && defined(__clang__)
  if (count >= 8) {
    typedef lpk_accumulator lpk_eight __attribute__((ext_vector_type(8), aligned(1)));
    global const lpk_eight* items = (global const lpk_eight*)(input->items + first);
    lpk_eight sums = items[0];
    LPK_DONT_UNROLL for (size_t k = 1; k < count / 8; ++k) sums += items[k];
    sums.lo += sums.hi;
    sums.s01 += sums.s23;
    lpk_accumulator total = lpk_accumulate(launch, sums.s0, sums.s1);
    LPK_SCALAR for (size_t k = count / 8 * 8; k < count; ++k) {
      total = lpk_accumulate(launch, total, lpk_lift_at(launch, input, first + k));
    }
    return total;
  }
#endif
  return lpk_fold_serially(launch, input, first, count);
}

// The total of `count` items, at least one.
LPK_INLINE lpk_accumulator lpk_fold_range(const lpk_launch* launch, const lpk_input_source* input,
                                          size_t first, uint count) {
  const uint rest = count % LPK_BLOCK;
  lpk_accumulator last;
  if (rest != 0) last = lpk_fold_few(launch, input, first + count - rest, rest);
  if (rest == count) return last;
  const lpk_accumulator total = lpk_fold_blocks(launch, input, first, count / LPK_BLOCK);
  return rest == 0 ? total : lpk_accumulate(launch, total, last);
}

#endif

// The tile has at least one item.
LPK_INLINE lpk_accumulator lpk_fold_tile(const lpk_launch* launch, const lpk_input_source* input,
                                         uint tile) {
  const uint first = tile * LPK_TILE;
  return lpk_fold_range(launch, input, first, lpk_items_at(launch, first, LPK_TILE));
}
