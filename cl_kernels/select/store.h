// What is written for a tile whose kept items have been packed in local memory.
#pragma once

#include "select/job.h"
#include "tile/place.h"

typedef struct {
  uint first;  // The position of its first item.
  uint size;
  uint kept;
  uint rank;  // Items that this launch kept before it.
} lpk_tile;

#define LPK_STORE_COPY (!LPK_STORE_TRANSFORM && !LPK_STORE_INDEX && !LPK_STORE_LENGTH)

#if LPK_STORE_TRANSFORM

// A transform that does not use the index may give the name `i` to a value.
#if LPK_NUMBERS_KEPT
#define LPK_INDEX_NAME i
#else
#define LPK_INDEX_NAME lpk_unused
#endif
#define LPK_SIGNATURE_transform                                                                   \
  LPK_INLINE lpk_output_seen lpk_transform(const lpk_bindings* lpk_bound, const lpk_value_seen x, \
                                           const ulong LPK_INDEX_NAME)
LPK_SIGNATURE_transform;

#endif

// What is written for `packed[j]`, whose position is `positions[j]` if the transform needs it.
LPK_INLINE lpk_output lpk_output_of(const lpk_select_job* job, local const lpk_value* packed,
                                    local const uint* positions, int j) {
  packed += j;
#if LPK_STORE_TRANSFORM
  const ulong index = LPK_NUMBERS_KEPT ? job->launch.first_index + positions[j] : 0;
  return lpk_encode_output(lpk_transform(job->launch.bound, lpk_decode_value(*packed), index));
#elif LPK_STORE_INDEX
  return lpk_encode_output(job->launch.first_index + *packed);
#elif LPK_STORE_LENGTH
  // As far as the tile's end, which stands after the last position; lpk_lengthen adds the rest.
  return lpk_encode_output(packed[1] - packed[0]);
#else
  union {
    lpk_value value;
    lpk_output output;
  } same = {*packed};
  return LPK_BY_WORDS(lpk_output, same.output);
#endif
}

// One work-item calls this before lpk_output_of is.
LPK_INLINE void lpk_close_packed(const lpk_tile* tile, local lpk_value* packed) {
#if LPK_STORE_LENGTH
  packed[tile->kept] = tile->first + tile->size;
#endif
}

LPK_INLINE lpk_place lpk_place_kept(const lpk_select_job* job, const lpk_tile* tile) {
  const ulong capacity = LPK_WITHIN_OFFSETS && *job->fault != 0 ? 0 : job->kept_capacity;
  return lpk_fit(lpk_kept_earlier(job) + tile->rank, tile->kept, capacity);
}

LPK_INLINE lpk_place lpk_place_dropped(const lpk_select_job* job, const lpk_tile* tile) {
  const ulong earlier = job->launch.start + tile->first - lpk_kept_earlier(job) - tile->rank;
  const ulong start = job->dropped_start ? *job->dropped_start : 0;
  return lpk_fit(start + earlier, tile->size - tile->kept, job->dropped_capacity);
}

// Writes the bits of a run, which is a whole number of bytes long.
LPK_INLINE void lpk_store_bits(const lpk_select_job* job, size_t position, uint count, uint kept) {
  global uchar* bytes = job->bits + position / 8;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN / 8; ++k) {
    if (8 * k < count) bytes[k] = kept >> 8 * k;
  }
}

// Ends a launch that has kept `kept` items.
LPK_INLINE void lpk_write_carry(const lpk_select_job* job, uint kept) {
  const ulong2 counts = lpk_counts_earlier(job) + (ulong2)(kept, job->launch.size);
  *(global ulong2*)job->launch.carry_out = counts;
  *(global ulong*)job->launch.result = counts.x;
}

// One work-item calls this for each tile.
LPK_INLINE void lpk_record_tile(const lpk_select_job* job, const lpk_tile* tile,
                                local const lpk_value* packed) {
#if LPK_STORE_LENGTH
  // A tile's lead is the items at its front that continue an earlier tile's run.
  job->leads[tile->first / LPK_TILE] = (uint2)(tile->rank, packed[0] - tile->first);
#endif
  if (!LPK_UNORDERED && tile->first + tile->size == job->launch.size) {
    lpk_write_carry(job, tile->rank + tile->kept);
  }
}

#if LPK_UNORDERED

// Without order there is no look-back: a tile's rank is its turn at a counter beside the ticket.
LPK_INLINE uint lpk_claim(const lpk_select_job* job, uint kept) {
  return atomic_add(job->launch.ticket + 1, kept);
}

// Empties that counter. One work-item, after lpk_select.
kernel void lpk_count_claims(LPK_PARAMETERS(select)) {
  LPK_OPEN_JOB(select);
  lpk_write_carry(&job, atomic_xchg(job.launch.ticket + 1, 0));
}

#endif

#if LPK_STORE_LENGTH

// Adds each tile's lead to the run it continues. One work-item a tile, after lpk_select.
kernel void lpk_lengthen(LPK_PARAMETERS(select)) {
  LPK_OPEN_JOB(select);
  if (get_global_id(0) >= job.launch.tiles) return;
  const uint2 lead = job.leads[get_global_id(0)];
  const ulong run = lpk_kept_earlier(&job) + lead.x - 1;
  if (lead.y == 0 || run >= job.kept_capacity) return;
  // 64-bit atomics are optional, so a long length is added to as two little-endian halves.
  global uint* halves = (global uint*)(job.kept + run);
  const bool wrapped = atomic_add(halves, lead.y) > ~lead.y;
  if (sizeof(lpk_output) == 8 && wrapped) atomic_inc(halves + 1);
}

#endif
