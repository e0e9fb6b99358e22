// Arrays of offsets: 32- or 64-bit integers that do not fall. A negative one reads as a huge one.
#pragma once

#include "launch/sources.h"

LPK_INLINE ulong lpk_offset_of(const lpk_offset_source* offsets, ulong index) {
  return lpk_decode_offset(lpk_offset_at(offsets, index));
}

// Where the items that lie between the first offset and offset `last` begin and end, among the
// `count` from `start` on.
LPK_INLINE uint2 lpk_between_offsets(const lpk_offset_source* offsets, ulong last, ulong start,
                                     uint count) {
  return (uint2)(min(sub_sat(lpk_offset_of(offsets, 0), start), (ulong)count),
                 min(sub_sat(lpk_offset_of(offsets, last), start), (ulong)count));
}

// The first index in [begin, end) whose offset is at least `position`, or `end`.
LPK_INLINE ulong lpk_find_offset(const lpk_offset_source* offsets, ulong begin, ulong end,
                                 ulong position) {
  LPK_BINARY_SEARCH(ulong, begin, end, middle, lpk_offset_of(offsets, middle) < position)
  return begin;
}

// The index that this work-item takes after `index`, whose offset is `here`, as a work-group
// strides up to `end`. It gallops over equal offsets, of which one tile may have any number.
LPK_INLINE ulong lpk_next_offset(const lpk_offset_source* offsets, ulong index, ulong here,
                                 ulong end) {
  ulong step = LPK_WORK_GROUP;
  while (index + 2 * step < end && lpk_offset_of(offsets, index + 2 * step) == here) step *= 2;
  return index + step;
}

// The same among `count` offsets, at least one, searching outwards from index `guess`.
LPK_INLINE ulong lpk_find_offset_near(const lpk_offset_source* offsets, ulong count, ulong guess,
                                      ulong position) {
  ulong begin = guess;
  ulong end = guess;
  for (ulong step = 1; begin != 0 && lpk_offset_of(offsets, begin - 1) >= position; step *= 4) {
    end = begin - 1;
    begin = sub_sat(end, step);
  }
  for (ulong step = 1; end != count && lpk_offset_of(offsets, end) < position; step *= 4) {
    begin = end + 1;
    end = min(begin + step, count);
  }
  return lpk_find_offset(offsets, begin, end, position);
}

// The whole of a kernel calls this, so that tiles need not search. It sets `bounds[t]`, for each
// tile and one more, to the first of `count` offsets that is not before the tile.
LPK_INLINE void lpk_find_bounds(const lpk_launch* launch, const lpk_offset_source* offsets,
                                ulong count, global ulong* bounds) {
  const float density = (float)(count - 1) / (float)max(launch->whole, 1ul);
  LPK_STRIDED for (size_t t = get_global_id(0); t <= launch->tiles; t += get_global_size(0)) {
    const ulong first = launch->start + min((ulong)t * LPK_TILE, (ulong)launch->size);
    bounds[t] = lpk_find_offset_near(offsets, count, min((ulong)(first * density), count), first);
  }
}
