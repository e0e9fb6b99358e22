// Items are lifted to accumulators, and those are combined, always with the earlier on the left.
#pragma once

#include "launch/sources.h"

#if LPK_FINDS_EXTREME
#include "fold/extreme.h"
#else
#include "fold/operator.h"
#endif

LPK_INLINE lpk_accumulator lpk_lift_at(const lpk_launch* launch, const lpk_input_source* input,
                                       size_t position) {
  return lpk_lift(launch, lpk_input_at(input, position), position);
}

// The total of `count` items, at least one, from left to right.
LPK_INLINE lpk_accumulator lpk_fold_serially(const lpk_launch* launch,
                                             const lpk_input_source* input, size_t first,
                                             uint count) {
  lpk_accumulator total = lpk_lift_at(launch, input, first);
  LPK_IN_ORDER for (size_t k = 1; k < count; ++k) {
    total = lpk_accumulate(launch, total, lpk_lift_at(launch, input, first + k));
  }
  return total;
}
