// lpk_total, which stands for some consecutive items, and how two combine. It is a count, an
// accumulator, or that of the last segment with the number of heads, the items that start one.
#pragma once

#include "launch/sources.h"
#ifndef LPK_TOTAL_IS_COUNT
#include "fold/items.h"
#endif

#if defined(LPK_TOTAL_IS_COUNT)

typedef uint lpk_total;

LPK_INLINE uint lpk_combine(const lpk_launch* launch, uint earlier, uint later) {
  return earlier + later;
}

#elif defined(LPK_TOTAL_HAS_HEADS)

// In words, so that it has no padding.
typedef struct {
  uint words[(sizeof(lpk_accumulator) + 3) / 4];
} lpk_accumulator_words;

typedef struct {
  lpk_accumulator_words last;  // The total from the last head on, or of all if there is none.
  uint heads;
} lpk_total;

typedef union {
  lpk_accumulator_words words;
  lpk_accumulator last;
} lpk_last;

LPK_INLINE lpk_total lpk_total_of(lpk_accumulator last, uint heads) {
  lpk_last both = {{{0}}};
  both.last = last;
  const lpk_total total = {both.words, heads};
  return total;
}

LPK_INLINE lpk_accumulator lpk_last_of(lpk_total total) {
  const lpk_last both = {total.last};
  return both.last;
}

LPK_INLINE lpk_total lpk_combine(const lpk_launch* launch, lpk_total earlier, lpk_total later) {
  lpk_accumulator last = lpk_last_of(later);
  if (later.heads == 0) last = lpk_accumulate(launch, lpk_last_of(earlier), last);
  return lpk_total_of(last, earlier.heads + later.heads);
}

#else

typedef lpk_accumulator lpk_total;

LPK_INLINE lpk_total lpk_combine(const lpk_launch* launch, lpk_total earlier, lpk_total later) {
  return lpk_accumulate(launch, earlier, later);
}

#endif
