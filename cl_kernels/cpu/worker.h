// The `vector` family runs one work-item on each core. It takes tiles by ticket, works on each in
// the core's own cache, and streams the result out.
#pragma once

#include "arch/vector.h"
#include "tile/launch.h"

#define LPK_KERNEL __attribute__((reqd_work_group_size(1, 1, 1))) kernel

// Items that are worked on at a time, in the nearest cache.
#define LPK_BLOCK (LPK_TILE < 256 ? LPK_TILE : 256)
#ifndef LPK_AHEAD
#define LPK_AHEAD 4096
#endif

// Each worker draws until it gets a ticket past the last tile.
LPK_INLINE uint lpk_next_tile(const lpk_launch* launch) {
  return lpk_draw_ticket(launch, launch->tiles + get_num_groups(0));
}

// Asks for the lines some way past the `bytes` at `block`. They need not exist.
LPK_INLINE void lpk_prefetch_ahead(global const void* block, uint bytes) {
  for (uint at = 0; at < bytes; at += LPK_CACHE_LINE) {
    lpk_prefetch((global const uchar*)block + LPK_AHEAD + at);
  }
}

// Copies out of the cache. Only the whole lines are streamed: a neighbour shares the other two.
LPK_INLINE void lpk_stream(global void* target, local const void* source, uint bytes) {
  global uchar* to = target;
  local const uchar* from = source;
  const uint head = min(bytes, (uint)(-(size_t)to % LPK_CACHE_LINE));
  uint at = 0;
  for (; at < head; ++at) to[at] = from[at];
  for (; at + LPK_CACHE_LINE <= bytes; at += LPK_CACHE_LINE) lpk_stream_line(to + at, from + at);
  for (; at < bytes; ++at) to[at] = from[at];
}
