// Totals for arg-min and arg-max: the best item so far and its index. As in NumPy, a NaN beats
// every number and the first of equals wins. An output is the index and then the item.
#ifndef LPK_FOLD_EXTREME_H
#define LPK_FOLD_EXTREME_H

#include "tile/launch.h"

typedef struct {
  ulong index;
  lpk_input item;
} lpk_total;

LPK_INLINE lpk_total lpk_total_of(lpk_output stored) {
  const lpk_total never_seeded = {0};
  return never_seeded;
}

LPK_INLINE lpk_output lpk_output_of(lpk_total total) {
  union {
    ulong2 zero;
    lpk_total total;
    lpk_output stored;
  } same = {(ulong2)0};
  same.total.index = total.index;
  same.total.item = total.item;
  return same.stored;
}

LPK_INLINE bool lpk_is_better(const lpk_input_seen a, const lpk_input_seen b) {
  return
#include "order"
      ;
}

LPK_INLINE bool lpk_beats(lpk_input a, lpk_input b) {
  return lpk_is_better(lpk_decode_input(a), lpk_decode_input(b));
}

LPK_INLINE lpk_total lpk_lift(const lpk_launch* launch, lpk_input item, size_t position) {
  const lpk_total alone = {launch->first_index + position, item};
  return alone;
}

// Commutative, so that lanes need not take neighbouring items.
LPK_INLINE lpk_total lpk_combine(const lpk_launch* launch, lpk_total a, lpk_total b) {
  const bool b_wins = lpk_beats(b.item, a.item) | (!lpk_beats(a.item, b.item) & b.index < a.index);
  const lpk_total winner = {b_wins ? b.index : a.index, b_wins ? b.item : a.item};
  return winner;
}

// Within a run the items are in order, so no index need be compared.
LPK_INLINE lpk_total lpk_fold_run(const lpk_launch* launch, const lpk_input_run* run,
                                  uint position) {
  lpk_input best = run->items[0];
  uint best_at = 0;
  LPK_UNROLL for (uint k = 1; k < LPK_RUN; ++k) {
    const bool better = lpk_beats(run->items[k], best);
    best = better ? run->items[k] : best;
    best_at = better ? k : best_at;
  }
  return lpk_lift(launch, best, position + best_at);
}

#endif
