// The total of some items, or of none. Operators need no identity, and never see one.
#pragma once

#include "fold/total.h"

typedef struct {
  lpk_total total;
  uint present;
} lpk_prefix;

LPK_INLINE lpk_prefix lpk_just(lpk_total total) {
  lpk_prefix some;
  some.total = total;
  some.present = true;
  return some;
}

LPK_INLINE lpk_prefix lpk_nothing(void) {
  const union {
    uchar bytes[sizeof(lpk_total)];
    lpk_total total;
  } unused = {{0}};
  lpk_prefix none;
  none.total = unused.total;
  none.present = false;
  return none;
}

// Prefixes go by pointer: NVIDIA's compiler (driver 580) leaves a padded struct that was passed by
// value in memory.
LPK_INLINE void lpk_extend(const lpk_launch* launch, lpk_prefix* prefix, lpk_total later) {
  if (prefix->present) later = lpk_combine(launch, prefix->total, later);
  prefix->total = later;
  prefix->present = true;
}

LPK_INLINE lpk_total lpk_after(const lpk_launch* launch, const lpk_prefix* prefix,
                               lpk_total later) {
  return prefix->present ? lpk_combine(launch, prefix->total, later) : later;
}

LPK_INLINE void lpk_join(const lpk_launch* launch, lpk_prefix* prefix, const lpk_prefix* later) {
  if (later->present) lpk_extend(launch, prefix, later->total);
}
