// Accumulators for arg-min and arg-max: the index of the best item so far, and its bits. As in
// NumPy, a NaN beats every number and the first of equals wins.
#pragma once

#include "launch/launch.h"

// A ulong2 in words, as lanes exchange it. Intel's GPU compiler would otherwise keep it in memory.
typedef uint4 lpk_accumulator;

typedef union {
  ulong bits;
  lpk_input item;
} lpk_widened;

LPK_INLINE lpk_accumulator lpk_accumulator_of(lpk_output stored) {
  return as_uint4(lpk_decode_output(stored));
}
LPK_INLINE lpk_output lpk_output_of(lpk_accumulator total) {
  return lpk_encode_output(as_ulong2(total));
}

LPK_INLINE ulong lpk_index_of(lpk_accumulator total) { return as_ulong(total.lo); }

LPK_INLINE lpk_input lpk_item_of(lpk_accumulator total) {
  const lpk_widened widened = {as_ulong(total.hi)};
  return widened.item;
}

#define LPK_SIGNATURE_order                                                            \
  LPK_INLINE bool lpk_is_better(const lpk_bindings* lpk_bound, const lpk_input_seen a, \
                                const lpk_input_seen b)
LPK_SIGNATURE_order;

LPK_INLINE bool lpk_beats(const lpk_launch* launch, lpk_input a, lpk_input b) {
  return lpk_is_better(launch->bound, lpk_decode_input(a), lpk_decode_input(b));
}

LPK_INLINE lpk_accumulator lpk_lift(const lpk_launch* launch, lpk_input item, size_t position) {
  lpk_widened widened = {0};
  widened.item = item;
  return as_uint4((ulong2)(launch->first_index + position, widened.bits));
}

// Commutative, so that lanes need not take neighbouring items.
LPK_INLINE lpk_accumulator lpk_accumulate(const lpk_launch* launch, lpk_accumulator a,
                                          lpk_accumulator b) {
  const bool a_beats_b = lpk_beats(launch, lpk_item_of(a), lpk_item_of(b));
  const bool b_is_first = lpk_index_of(b) < lpk_index_of(a);
  return lpk_beats(launch, lpk_item_of(b), lpk_item_of(a)) | (!a_beats_b & b_is_first) ? b : a;
}

// Within a run the items are in order, so no index need be compared.
LPK_INLINE lpk_accumulator lpk_fold_run(const lpk_launch* launch, const lpk_input_run* run,
                                        uint position) {
  lpk_input best = run->items[0];
  uint best_at = 0;
  LPK_UNROLL for (uint k = 1; k < LPK_RUN; ++k) {
    const bool better = lpk_beats(launch, run->items[k], best);
    best = better ? run->items[k] : best;
    best_at = better ? k : best_at;
  }
  return lpk_lift(launch, best, position + best_at);
}
