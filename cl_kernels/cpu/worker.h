// The `vector` family runs one work-item on each core. It takes tiles by ticket, works on each in
// the core's own cache, and streams the result out.
#pragma once

#include "arch/vector.h"
#include "launch/sources.h"

// Items that are worked on at a time, in the nearest cache.
#define LPK_BLOCK (LPK_TILE < 256 ? LPK_TILE : 256)
// How far ahead of its reading a worker asks for memory, in bytes.
#define LPK_AHEAD 4096

// Each worker draws until it gets a ticket past the last tile.
LPK_INLINE uint lpk_next_tile(const lpk_launch* launch) {
  return lpk_draw_ticket(launch, launch->tiles + get_num_groups(0));
}

// Asks for the lines that hold `bytes` from `first` on. They need not exist.
LPK_INLINE void lpk_prefetch_lines(global const void* first, uint bytes) {
  _Pragma("unroll 16") for (uint at = 0; at < bytes; at += LPK_CACHE_LINE) {
    lpk_prefetch((global const uchar*)first + at);
  }
}

// Asks for `count` items of a source, `ahead` bytes past `position`.
#define LPK_PREFETCH(source, position, count, ahead)                                \
  lpk_prefetch_lines((global const uchar*)((source)->items + (position)) + (ahead), \
                     (source)->loads ? (count) * sizeof(*(source)->items) : 0)

// Copies out of the cache. Only the whole lines are streamed: neighbours share the two at the ends.
LPK_INLINE void lpk_stream(global void* target, local const void* source, uint bytes) {
  global uchar* to = target;
  local const uchar* from = source;
  const size_t head = min(bytes, (uint)(-(size_t)to % LPK_CACHE_LINE));
  size_t at = 0;
  for (; at < head; ++at) to[at] = from[at];
  for (; at + LPK_CACHE_LINE <= bytes; at += LPK_CACHE_LINE) lpk_stream_line(to + at, from + at);
  for (; at < bytes; ++at) to[at] = from[at];
}
