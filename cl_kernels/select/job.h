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
  global const ulong* dropped_start;  // Where in `dropped` they begin, if not at 0.
  global uchar* bits;
  global uint2* leads;  // See store.h.
} lpk_job;

#define LPK_JOB_PARAMETERS                                                                  \
  LPK_ARRAY(keys), uint first_bit, uint inversion, LPK_ARRAY(values), LPK_ARRAY(kept_keys), \
      LPK_ARRAY(kept), ulong kept_room, LPK_ARRAY(dropped), ulong dropped_room,             \
      LPK_ARRAY(dropped_start), LPK_ARRAY(bits), global uint2 *leads, LPK_LAUNCH_PARAMETERS

// Declares `lpk_job job` from those parameters.
#define LPK_JOB(job)                                            \
  LPK_LAUNCH(launch);                                           \
  const lpk_job job = {launch,                                  \
                       LPK_POINTER(const lpk_key, keys),        \
                       first_bit,                               \
                       inversion,                               \
                       LPK_POINTER(const lpk_value, values),    \
                       LPK_POINTER(lpk_key, kept_keys),         \
                       LPK_POINTER(lpk_output, kept),           \
                       kept_room,                               \
                       LPK_POINTER(lpk_output, dropped),        \
                       dropped_room,                            \
                       LPK_POINTER(const ulong, dropped_start), \
                       LPK_POINTER(uchar, bits),                \
                       leads}

LPK_INLINE lpk_prefix lpk_seed(const lpk_job* job) { return lpk_just(0); }

// The carry: how many items earlier launches kept, and how many they had.
LPK_INLINE ulong2 lpk_counts_earlier(const lpk_job* job) {
  return job->launch.start == 0 ? (ulong2)0 : *(global const ulong2*)job->launch.carry_in;
}
LPK_INLINE ulong lpk_kept_earlier(const lpk_job* job) { return lpk_counts_earlier(job).x; }

// A bit for each of the first `count` items of a run.
LPK_INLINE uint lpk_first_bits(uint count) { return count >= 32 ? ~0u : (1u << count) - 1; }
