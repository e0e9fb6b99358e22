// Which items are flagged, from their keys: by a predicate, by their neighbours, or by a bitmask.
// The first two have an lpk_is_flagged, which sees only items that exist.
#pragma once

#include "launch/sources.h"

#if LPK_FLAGS_BY_BITMASK

// The bits of `count` items, at least one, from `position` on. Higher bits are arbitrary. The
// source's `first` is the launch's first bit in its first byte.
LPK_INLINE uint lpk_read_bits(const lpk_key_source* mask, uint position, uint count) {
  const uint first = (uint)mask->first + position;
  global const uchar* bytes = mask->items + first / 8;
  const uint last = (first % 8 + count - 1) / 8;
  ulong bits = 0;
  LPK_UNROLL for (uint k = 0; k < (LPK_RUN + 14) / 8; ++k) {
    bits |= (ulong)bytes[k < last ? k : last] << 8 * k;
  }
  return (uint)(bits >> first % 8);
}

#elif LPK_FLAGS_BY_NEIGHBOURS

#define LPK_SIGNATURE_equality                                                   \
  LPK_INLINE bool lpk_equal(const lpk_bindings* lpk_bound, const lpk_key_seen a, \
                            const lpk_key_seen b)
LPK_SIGNATURE_equality;

LPK_INLINE bool lpk_is_flagged(const lpk_launch* launch, lpk_key previous, lpk_key key,
                               uint position) {
  return !lpk_equal(launch->bound, lpk_decode_key(previous), lpk_decode_key(key));
}

#else

#define LPK_SIGNATURE_predicate \
  LPK_INLINE bool lpk_predicate(const lpk_bindings* lpk_bound, const lpk_key_seen x, const ulong i)
LPK_SIGNATURE_predicate;

LPK_INLINE bool lpk_is_flagged(const lpk_launch* launch, lpk_key previous, lpk_key key,
                               uint position) {
  lpk_enter_item(launch->bound, position);
  const bool holds =
      lpk_predicate(launch->bound, lpk_decode_key(key), launch->first_index + position);
  lpk_leave_item(launch->bound);
  return holds;
}

#endif

// Whether the item at `position` is the call's first, which has no neighbour and is always flagged.
LPK_INLINE bool lpk_lacks_neighbour(const lpk_launch* launch, size_t position) {
  return LPK_FLAGS_BY_NEIGHBOURS && position == 0 && launch->start == 0;
}

LPK_INLINE bool lpk_keys_are_aligned(const lpk_key_source* keys) {
  return LPK_FLAGS_BY_BITMASK || lpk_key_is_aligned(keys);
}

LPK_INLINE void lpk_read_keys(const lpk_key_source* keys, lpk_key_run* run, size_t position,
                              uint count, bool whole) {
  if (!LPK_FLAGS_BY_BITMASK) lpk_read_key_run(keys, run, position, count, whole);
}

// A bit for each flagged item among the `count` in `run`, which start at `position`. Higher bits
// are arbitrary.
LPK_INLINE uint lpk_flag_run(const lpk_launch* launch, const lpk_key_source* keys,
                             const lpk_key_run* run, size_t position, uint count) {
  if (count == 0) return 0;
#if LPK_FLAGS_BY_BITMASK
  return lpk_read_bits(keys, position, count);
#else
  const bool alone = lpk_lacks_neighbour(launch, position);
  lpk_key previous = run->items[0];
  if (LPK_FLAGS_BY_NEIGHBOURS && !alone) previous = lpk_key_at(keys, (long)position - 1);
  uint flagged = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    if (k < count) {
      flagged |=
          (uint)((k == 0 && alone) || lpk_is_flagged(launch, previous, run->items[k], position + k))
          << k;
    }
    previous = run->items[k];
  }
  return flagged;
#endif
}

// The same for a run that is not loaded yet.
LPK_INLINE uint lpk_flag_at(const lpk_launch* launch, const lpk_key_source* keys, uint position,
                            uint count) {
  lpk_key_run run;
  lpk_read_keys(keys, &run, position, count, false);
  return lpk_flag_run(launch, keys, &run, position, count);
}
