// Asking a GPU's shared cache for input that a later tile will load. A work-group that holds its
// tile through a look-back has no loads in flight meanwhile, and this keeps the memory busy.
#pragma once

#include "launch/sources.h"

#define LPK_LINE_BYTES 128

// The work-group asks for the `bytes` at `first`, which exist.
LPK_INLINE void lpk_prefetch_bytes(global const uchar* first, uint bytes) {
#if LPK_PTX_SM >= 90  // Older cards have too small a cache, or have not been measured.
  LPK_UNROLL for (uint at = 0; at < bytes; at += LPK_LINE_BYTES * LPK_WORK_GROUP) {
    const uint own = at + LPK_LINE_BYTES * get_local_id(0);
    if (own < bytes) __asm__ volatile("prefetch.global.L2 [%0];" : : "l"(first + own));
  }
#endif
}

// Asks for a source's part of the tile that is as many after `tile` as the device has compute
// units. A short input gains nothing, and may be in the cache already.
#define LPK_PREFETCH_TILE(launch, source, tile)                                                \
  if ((source)->loads && (launch)->tiles > 8 * LPK_UNITS &&                                    \
      (tile) + LPK_UNITS + 1 < (launch)->tiles)                                                \
  lpk_prefetch_bytes((global const uchar*)((source)->items + ((tile) + LPK_UNITS) * LPK_TILE), \
                     LPK_TILE * sizeof(*(source)->items))
