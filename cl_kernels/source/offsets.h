// Arrays of offsets: 32- or 64-bit integers that do not fall. A negative one reads as a huge one.
#pragma once

#include "source/items.h"

LPK_INLINE ulong lpk_offset_of(const lpk_offset_source* offsets, ulong index) {
  return lpk_decode_offset(lpk_offset_at(offsets, index));
}

// The first index in [begin, end) whose offset is at least `position`, or `end`.
LPK_INLINE ulong lpk_find_offset(const lpk_offset_source* offsets, ulong begin, ulong end,
                                 ulong position) {
  while (begin < end) {
    const ulong middle = begin + (end - begin) / 2;
    const bool before = lpk_offset_of(offsets, middle) < position;
    begin = before ? middle + 1 : begin;
    end = before ? end : middle;
  }
  return begin;
}

// The whole of a kernel calls this, so that tiles need not search. It sets `bounds[t]`, for each
// tile and one more, to the first of `count` offsets that is not before the tile.
LPK_INLINE void lpk_find_bounds(const lpk_launch* launch, const lpk_offset_source* offsets,
                                ulong count, global ulong* bounds) {
  LPK_STRIDED for (size_t t = get_global_id(0); t <= launch->tiles; t += get_global_size(0)) {
    const ulong first = launch->start + min((ulong)t * LPK_TILE, (ulong)launch->size);
    bounds[t] = lpk_find_offset(offsets, 0, count, first);
  }
}
