// The best of a range of items, with vectors. It asks whether a block has a better item before it
// finds that, and looks for the index only once.
#pragma once

#include "cpu/worker.h"
#include "fold/items.h"

#define LPK_ASKED 256  // Items in a block.
#define LPK_RIVALS 16

LPK_INLINE lpk_input lpk_better_of(const lpk_launch* launch, lpk_input earlier, lpk_input later) {
  return lpk_beats(launch, later, earlier) ? later : earlier;
}

// Of at least LPK_RIVALS items. Some may be looked at twice.
LPK_INLINE lpk_input lpk_best_item(const lpk_launch* launch, const lpk_input_source* input,
                                   size_t first, size_t count) {
  lpk_input best[LPK_RIVALS];
  for (size_t k = 0; k < LPK_RIVALS; ++k)
    best[k] = lpk_input_at(input, first + count - LPK_RIVALS + k);
  LPK_SCALAR for (; count > LPK_RIVALS; count -= LPK_RIVALS, first += LPK_RIVALS) {
    LPK_SHORT_VECTORS LPK_DONT_UNROLL for (size_t k = 0; k < LPK_RIVALS; ++k) best[k] =
        lpk_better_of(launch, best[k], lpk_input_at(input, first + k));
  }
  LPK_UNROLL for (size_t half_way = LPK_RIVALS / 2; half_way != 0; half_way /= 2) {
    for (size_t k = 0; k < half_way; ++k)
      best[k] = lpk_better_of(launch, best[k], best[k + half_way]);
  }
  return best[0];
}

LPK_INLINE bool lpk_any_beats(const lpk_launch* launch, const lpk_input_source* input, size_t first,
                              size_t count, lpk_input best) {
  uint better = 0;
  LPK_WIDE_VECTORS for (size_t k = 0; k < count; ++k) better |=
      lpk_beats(launch, lpk_input_at(input, first + k), best);
  return better;
}

// The first that is as good as `best`.
LPK_INLINE size_t lpk_position_of(const lpk_launch* launch, const lpk_input_source* input,
                                  size_t first, size_t count, lpk_input best) {
  uint found = count - 1;
  LPK_SHORT_VECTORS for (uint k = 0; k < (uint)count; ++k) {
    const uint here = lpk_beats(launch, best, lpk_input_at(input, first + k)) ? UINT_MAX : k;
    found = here < found ? here : found;
  }
  return first + found;
}

// Of `count` items, at least one.
LPK_INLINE lpk_accumulator lpk_fold_range(const lpk_launch* launch, const lpk_input_source* input,
                                          size_t first, uint count) {
  const size_t block = count < 4 * LPK_ASKED ? count : LPK_ASKED;
  lpk_input best = lpk_input_at(input, first);
  size_t found = first;
  if (count < LPK_RIVALS) {
    LPK_SCALAR for (size_t at = first + 1; at < first + count; ++at) {
      const lpk_input item = lpk_input_at(input, at);
      found += (at - found) & -(size_t)lpk_beats(launch, item, best);
      best = lpk_input_at(input, found);
    }
    return lpk_lift(launch, best, found);
  }
  best = lpk_best_item(launch, input, first, block);
  for (size_t next = block; next < count; next += LPK_ASKED) {
    const size_t at =
        first + (next + LPK_ASKED < count ? next : count - LPK_ASKED);  // The last overlaps.
    LPK_PREFETCH(input, at, LPK_ASKED, LPK_AHEAD);
    if (!lpk_any_beats(launch, input, at, LPK_ASKED, best)) continue;
    best = lpk_best_item(launch, input, at, LPK_ASKED);
    found = at;
  }
  return lpk_lift_at(launch, input, lpk_position_of(launch, input, found, block, best));
}
