// Tiles that tell each other about segments: how many start in them, and the total of the last.
// An item that starts a segment is a head.
#pragma once

#include "fold/items.h"

#define LPK_TOTAL_HAS_HEADS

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

#include "tile/prefix.h"
