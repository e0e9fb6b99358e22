// One launch of the select family. A member is a choice of three hooks:
//   judge.h   which items are kept, from their keys
//   source.h  what is packed for an item: its key, another array's value, or its position
//   store.h   what is written for what was packed
#pragma once

#include "tile/launch.h"

// Tiles tell each other how many items they keep.
typedef uint lpk_total;
LPK_INLINE uint lpk_combine(const lpk_launch* launch, uint earlier, uint later) {
  return earlier + later;
}

#include "tile/prefix.h"

typedef struct {
  lpk_launch launch;
  global const lpk_key* keys;
  uint first_bit;  // Of a bitmask's first byte.
  uint inversion;  // All ones to keep what the judge drops, else 0.
  global const lpk_value* values;
  global lpk_key* kept_keys;
  global lpk_output* kept;
  ulong kept_room;
  global lpk_output* dropped;
  ulong dropped_room;
  ulong dropped_start;  // Where in `dropped` they begin.
  global uchar* bits;
  global uint2* leads;  // See store.h.
} lpk_job;

typedef struct {
  ulong keys, first_bit, inversion, values, kept_keys, kept, kept_room, dropped, dropped_room;
  ulong dropped_start;  // Its place among the carries, or 0.
  ulong bits, leads;
  lpk_launch_numbers launch;
} lpk_numbers;

// clang-format off
#define LPK_JOB_PARAMETERS                  \
  LPK_BUFFER(1, keys)                       \
  LPK_BUFFER(LPK_SOURCE_ARRAY, values)      \
  LPK_BUFFER(LPK_WRITES_KEYS, kept_keys)    \
  LPK_BUFFER(1, kept)                       \
  LPK_BUFFER(LPK_WRITES_DROPPED, dropped)   \
  LPK_BUFFER(LPK_WRITES_BITS, bits)         \
  LPK_BUFFER(LPK_STORE_LENGTH, leads)       \
  LPK_LAUNCH_PARAMETERS
// clang-format on

// Declares `lpk_job job` from those parameters.
#define LPK_JOB(job)                                                                 \
  LPK_LAUNCH(launch);                                                                \
  const lpk_job job = {launch,                                                       \
                       LPK_POINTER(1, const lpk_key, keys),                          \
                       numbers.first_bit,                                            \
                       numbers.inversion,                                            \
                       LPK_POINTER(LPK_SOURCE_ARRAY, const lpk_value, values),       \
                       LPK_POINTER(LPK_WRITES_KEYS, lpk_key, kept_keys),             \
                       LPK_POINTER(1, lpk_output, kept),                             \
                       numbers.kept_room,                                            \
                       LPK_POINTER(LPK_WRITES_DROPPED, lpk_output, dropped),         \
                       numbers.dropped_room,                                         \
                       LPK_WRITES_DROPPED && numbers.dropped_start                   \
                           ? *(global const ulong*)(carries + numbers.dropped_start) \
                           : 0,                                                      \
                       LPK_POINTER(LPK_WRITES_BITS, uchar, bits),                    \
                       LPK_POINTER(LPK_STORE_LENGTH, uint2, leads)}

LPK_INLINE lpk_prefix lpk_seed(const lpk_job* job) { return lpk_just(0); }

// The carry: how many items earlier launches kept, and how many they had.
LPK_INLINE ulong2 lpk_counts_earlier(const lpk_job* job) {
  return job->launch.start == 0 ? (ulong2)0 : *(global const ulong2*)job->launch.carry_in;
}
LPK_INLINE ulong lpk_kept_earlier(const lpk_job* job) { return lpk_counts_earlier(job).x; }

// A bit for each of the first `count` items of a run.
LPK_INLINE uint lpk_first_bits(uint count) { return count >= 32 ? ~0u : (1u << count) - 1; }
