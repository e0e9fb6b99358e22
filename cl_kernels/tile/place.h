// Where a tile's items go in an output that may be too small.
#pragma once

#include "launch/launch.h"

typedef struct {
  ulong at;
  uint count;  // Those that fit.
} lpk_place;

LPK_INLINE lpk_place lpk_fit(ulong at, uint count, ulong capacity) {
  const lpk_place place = {at, at >= capacity          ? 0
                               : capacity - at < count ? (uint)(capacity - at)
                                                       : count};
  return place;
}
