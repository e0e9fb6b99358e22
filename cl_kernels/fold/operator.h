// Accumulators of the output's type, under a built-in operator or the user's.
#pragma once

#include "launch/launch.h"

// Without fp64 these are bits, which only the operator can add.
#if LPK_FOLDS_DOUBLES && !LPK_FP64
#undef LPK_PLAIN_SUM
#define LPK_PLAIN_SUM 0
#endif

typedef lpk_output_seen lpk_accumulator;

LPK_INLINE lpk_accumulator lpk_accumulator_of(lpk_output stored) {
  return lpk_decode_output(stored);
}
LPK_INLINE lpk_output lpk_output_of(lpk_accumulator total) { return lpk_encode_output(total); }

#define LPK_SIGNATURE_lift                                                                     \
  LPK_INLINE lpk_accumulator lpk_lifted(const lpk_bindings* lpk_bound, const lpk_input_seen x, \
                                        const ulong i)
LPK_SIGNATURE_lift;

#define LPK_SIGNATURE_operator                                                                    \
  LPK_INLINE lpk_accumulator lpk_operator(const lpk_bindings* lpk_bound, const lpk_accumulator a, \
                                          const lpk_accumulator b)
LPK_SIGNATURE_operator;

LPK_INLINE lpk_accumulator lpk_lift(const lpk_launch* launch, lpk_input item, size_t position) {
  lpk_enter_item(launch->bound, position);
  const lpk_accumulator lifted =
      lpk_lifted(launch->bound, lpk_decode_input(item), launch->first_index + position);
  lpk_leave_item(launch->bound);
  return lifted;
}

// The same total, by way of LPK_BY_WORDS. Storing a half would round it.
#if LPK_COPIES_WORDS
#define LPK_IN_REGISTERS(total) \
  (sizeof(lpk_output) == sizeof(lpk_accumulator) ? lpk_accumulator_of(lpk_output_of(total)) : total)
#else
#define LPK_IN_REGISTERS(total) total
#endif

LPK_INLINE lpk_accumulator lpk_accumulate(const lpk_launch* launch, lpk_accumulator earlier,
                                          lpk_accumulator later) {
  return LPK_IN_REGISTERS(
      lpk_operator(launch->bound, LPK_IN_REGISTERS(earlier), LPK_IN_REGISTERS(later)));
}

LPK_INLINE lpk_accumulator lpk_fold_run(const lpk_launch* launch, const lpk_input_run* run,
                                        uint position) {
  lpk_accumulator total = lpk_lift(launch, run->items[0], position);
  LPK_UNROLL for (uint k = 1; k < LPK_RUN; ++k) {
    total = lpk_accumulate(launch, total, lpk_lift(launch, run->items[k], position + k));
  }
  return total;
}
