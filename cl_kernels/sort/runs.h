// Comparing items, and ranking them within the runs that a merge sort starts from.
#pragma once

#include "sort/segments.h"

#if LPK_COMPARES

#define LPK_SIGNATURE_comparison                                                   \
  LPK_INLINE bool lpk_compare(const lpk_bindings* lpk_bound, const lpk_key_seen a, \
                              const lpk_key_seen b)
LPK_SIGNATURE_comparison;

LPK_INLINE bool lpk_precedes(const lpk_segmented_sort_job* job, lpk_key a, lpk_key b) {
  return lpk_compare(job->launch.bound, lpk_decode_key(a), lpk_decode_key(b));
}

#else

LPK_INLINE bool lpk_precedes(const lpk_segmented_sort_job* job, lpk_key a, lpk_key b) {
  return LPK_ORDINAL_OF(job, a) < LPK_ORDINAL_OF(job, b);
}

#endif

// Where the segment that has `position` begins and ends. An item in none is its own.
LPK_INLINE ulong2 lpk_segment_at(const lpk_segmented_sort_job* job, ulong position) {
#if LPK_HAS_OFFSETS
  const ulong later = lpk_find_offset(&job->offsets, 0, job->segments + 1, position + 1);
  if (later == 0 || later > job->segments) return (ulong2)(position, position + 1);
  return (ulong2)(lpk_offset_of(&job->offsets, later - 1), lpk_offset_of(&job->offsets, later));
#else
  const ulong begin = position < job->length ? 0 : position - position % job->length;
  return (ulong2)(begin, min(begin + job->length, job->launch.whole));
#endif
}

// The same for its part of `width` items, a power of two.
LPK_INLINE ulong2 lpk_part_at(const lpk_segmented_sort_job* job, ulong position, ulong width) {
  const ulong2 segment = lpk_segment_at(job, position);
  const ulong begin = segment.x + ((position - segment.x) & -width);
  return (ulong2)(begin, min(begin + width, segment.y));
}

#if LPK_PTX_SM
#define LPK_COMPARING _Pragma("unroll 8")
#else
#define LPK_COMPARING LPK_STRIDED
#endif

// How many go before item `own` of a run of `size`, among every `step`-th from `first` on.
LPK_INLINE uint lpk_count_earlier(const lpk_segmented_sort_job* job, global const lpk_key* keys,
                                  uint size, uint own, uint first, uint step) {
  const lpk_key item = keys[own];
  uint count = 0;
  const uint earlier = lpk_divide_up(sub_sat(own, first), step);
  keys += first;
  LPK_COMPARING for (uint k = 0; k < earlier; ++k, keys += step) count +=
      !lpk_precedes(job, item, *keys);
  const uint skipped = first + earlier * step == own;
  const uint later = lpk_divide_up(sub_sat(size, first), step) - earlier - skipped;
  keys += skipped * step;
  LPK_COMPARING for (uint k = 0; k < later; ++k, keys += step) count +=
      lpk_precedes(job, *keys, item);
  return count;
}
