// Comparing two items of a segment, and sorting a few by insertion.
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

// `to` may be `from`.
LPK_INLINE void lpk_insert_each(const lpk_segmented_sort_job* job, const lpk_columns* to,
                                const lpk_columns* from, size_t begin, size_t end) {
  for (size_t position = begin; position < end; ++position) {
    const lpk_key item = from->keys[position];
    lpk_value value;
    if (LPK_HAS_VALUES) value = from->values[position];
    size_t at = position;
    for (; at != begin && lpk_precedes(job, item, to->keys[at - 1]); --at)
      lpk_move(to, at, to, at - 1);
    to->keys[at] = item;
    if (LPK_HAS_VALUES) to->values[at] = value;
  }
}
