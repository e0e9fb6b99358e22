// The total of some items, or of none. Operators need no identity, and never see one.
//
// The algorithm has defined lpk_total and lpk_combine(launch, earlier, later).
#ifndef LPK_TILE_PREFIX_H
#define LPK_TILE_PREFIX_H

#include "tile/launch.h"

typedef struct {
  lpk_total total;
  bool present;
} lpk_prefix;

LPK_INLINE lpk_prefix lpk_nothing(void) {
  const lpk_prefix none = {0};
  return none;
}

LPK_INLINE lpk_prefix lpk_just(lpk_total total) {
  lpk_prefix some;
  some.total = total;
  some.present = true;
  return some;
}

LPK_INLINE lpk_prefix lpk_extend(const lpk_launch* launch, lpk_prefix prefix, lpk_total later) {
  if (prefix.present) later = lpk_combine(launch, prefix.total, later);
  return lpk_just(later);
}

LPK_INLINE lpk_prefix lpk_join(const lpk_launch* launch, lpk_prefix earlier, lpk_prefix later) {
  if (later.present) earlier = lpk_extend(launch, earlier, later.total);
  return earlier;
}

#endif
