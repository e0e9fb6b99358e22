// Totals of the output's type, under a built-in operator or the user's.
#pragma once

#include "tile/launch.h"

typedef lpk_output_seen lpk_total;

LPK_INLINE lpk_total lpk_total_of(lpk_output stored) { return lpk_decode_output(stored); }
LPK_INLINE lpk_output lpk_output_of(lpk_total total) { return lpk_encode_output(total); }

LPK_INLINE lpk_total lpk_transform(const lpk_bindings* lpk_bound, const lpk_input_seen x,
                                   const ulong i);

LPK_INLINE lpk_total lpk_operator(const lpk_bindings* lpk_bound, const lpk_total a,
                                  const lpk_total b);

LPK_INLINE lpk_total lpk_lift(const lpk_launch* launch, lpk_input item, size_t position) {
  return lpk_transform(launch->bound, lpk_decode_input(item), launch->first_index + position);
}

LPK_INLINE lpk_total lpk_combine(const lpk_launch* launch, lpk_total earlier, lpk_total later) {
  return lpk_operator(launch->bound, earlier, later);
}

LPK_INLINE lpk_total lpk_fold_run(const lpk_launch* launch, const lpk_input_run* run,
                                  uint position) {
  lpk_total total = lpk_lift(launch, run->items[0], position);
  LPK_UNROLL for (uint k = 1; k < LPK_RUN; ++k) {
    total = lpk_combine(launch, total, lpk_lift(launch, run->items[k], position + k));
  }
  return total;
}
