// Where a tile's items go in an output that may be too small.
#pragma once

#include "tile/launch.h"

typedef struct {
  ulong at;
  uint count;  // Those that fit.
} lpk_place;

LPK_INLINE lpk_place lpk_fit(ulong at, uint count, ulong room) {
  const lpk_place place = {at, at >= room ? 0 : room - at < count ? (uint)(room - at) : count};
  return place;
}
