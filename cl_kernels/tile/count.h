// Tiles that tell each other a count.
#pragma once

#include "tile/launch.h"

typedef uint lpk_total;

LPK_INLINE uint lpk_combine(const lpk_launch* launch, uint earlier, uint later) {
  return earlier + later;
}
