// Which items are kept. A judge of keys defines lpk_keeps, and sees only items that exist.
#pragma once

#include "select/job.h"

#if LPK_JUDGE_PREDICATE

LPK_INLINE bool lpk_predicate(const lpk_bindings* lpk_bound, const lpk_key_seen x, const ulong i);

LPK_INLINE bool lpk_keeps(const lpk_job* job, lpk_key previous, lpk_key key, uint position) {
  return lpk_predicate(job->launch.bound, lpk_decode_key(key), job->launch.first_index + position);
}

#elif LPK_JUDGE_NEIGHBOURS

LPK_INLINE bool lpk_equal(const lpk_bindings* lpk_bound, const lpk_key_seen a,
                          const lpk_key_seen b);

LPK_INLINE bool lpk_keeps(const lpk_job* job, lpk_key previous, lpk_key key, uint position) {
  return !lpk_equal(job->launch.bound, lpk_decode_key(previous), lpk_decode_key(key));
}

#elif LPK_JUDGE_BITMASK

// The bits of `count` items, at least one, from `position` on. Higher bits are arbitrary.
LPK_INLINE uint lpk_read_bits(const lpk_job* job, uint position, uint count) {
  const uint first = job->first_bit + position;
  global const uchar* bytes = job->keys + first / 8;
  const uint last = (first % 8 + count - 1) / 8;
  ulong bits = 0;
  LPK_UNROLL for (uint k = 0; k < (LPK_RUN + 14) / 8; ++k) {
    bits |= (ulong)bytes[k < last ? k : last] << 8 * k;
  }
  return (uint)(bits >> first % 8);
}

#endif

// Whether the item at `position` is the call's first, which has no neighbour and is always kept.
LPK_INLINE bool lpk_lacks_neighbour(const lpk_job* job, uint position) {
  return LPK_JUDGE_NEIGHBOURS && position == 0 && job->launch.start == 0;
}

// A bit for each kept item among the `count` in `keys`, which start at `position`.
LPK_INLINE uint lpk_judge_run(const lpk_job* job, const lpk_key_run* keys, size_t position,
                              uint count) {
  if (count == 0) return 0;
#if LPK_JUDGE_BITMASK
  uint kept = lpk_read_bits(job, position, count);
#else
  const bool alone = lpk_lacks_neighbour(job, position);
  lpk_key previous = keys->items[0];
  if (LPK_JUDGE_NEIGHBOURS && !alone) previous = (job->keys + position)[-1];
  uint kept = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    if (k < count) {
      kept |= (uint)((k == 0 && alone) || lpk_keeps(job, previous, keys->items[k], position + k))
              << k;
    }
    previous = keys->items[k];
  }
#endif
  return (kept ^ job->inversion) & lpk_first_bits(count);
}

// The same for a run that is not loaded yet, and may be short or empty.
LPK_INLINE uint lpk_judge_at(const lpk_job* job, uint position) {
  const uint count = lpk_items_at(&job->launch, position, LPK_RUN);
  lpk_key_run keys;
  if (!LPK_JUDGE_BITMASK) lpk_load_key_run(&keys, job->keys + position, count, false);
  return lpk_judge_run(job, &keys, position, count);
}
