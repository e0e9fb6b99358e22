// Dealing items that are too many for a core's cache into buckets, by the top bits of their
// ordinals. Each bucket gathers a burst of them in the cache, which is then streamed out.
#pragma once

#include "cpu/worker.h"
#include "sort/segments.h"

#define LPK_MOST_BITS 11
#define LPK_SAMPLED 31
#define LPK_LEAST_BYTES \
  (LPK_HAS_VALUES && sizeof(lpk_value) < sizeof(lpk_key) ? sizeof(lpk_value) : sizeof(lpk_key))
// At least a cache line, and two if the tile has space.
#define LPK_BURST                                  \
  (LPK_TILE < 1024                            ? 1  \
   : LPK_LEAST_BYTES == 1                     ? 64 \
   : LPK_LEAST_BYTES < 4 || LPK_TILE >= 65536 ? 32 \
                                              : 16)

typedef struct {
  lpk_key keys[LPK_TILE];
  lpk_value values[LPK_HAS_VALUES ? LPK_TILE : 1];
} __attribute__((aligned(LPK_CACHE_LINE))) lpk_stage;

// An ordinal's bucket is its distance from `least`, less the lowest `shift` bits. If most items
// would then share one, buckets are `skewed`: `least` is among those items and has the middle
// bucket, and the others widen to both sides as floats do.
typedef struct {
  lpk_ordinal least;
  uint shift;
  uint bits;
  bool skewed;
} lpk_buckets;

LPK_INLINE uint lpk_bits_in(ulong number) { return 64 - clz(number); }

LPK_INLINE lpk_ordinal lpk_even_bucket(const lpk_buckets* buckets, lpk_ordinal ordinal) {
  return (ordinal - buckets->least) >> buckets->shift;
}

LPK_INLINE uint lpk_skewed_bucket(const lpk_buckets* buckets, lpk_ordinal ordinal) {
  const int middle = 1 << (buckets->bits - 1);
  const bool is_below = ordinal < buckets->least;
  const float distance = is_below ? buckets->least - ordinal : ordinal - buckets->least;
  const int steps = ((as_int(distance) - as_int(1.0f)) >> buckets->shift) + 1;
  const int away = steps < 0 ? 0 : steps < middle ? steps : middle - 1;
  return middle + (is_below ? -away : away);
}

LPK_INLINE lpk_ordinal lpk_bucket_of(const lpk_segmented_sort_job* job, const lpk_buckets* buckets,
                                     lpk_key item) {
  const lpk_ordinal ordinal = LPK_ORDINAL_OF(job, item);
  return buckets->skewed ? lpk_skewed_bucket(buckets, ordinal) : lpk_even_bucket(buckets, ordinal);
}

// Items whose buckets are found at once, with vectors. They all take their places before any moves,
// so that no count is read after a write whose address is still unknown.
#define LPK_STRETCH 64
#define LPK_FOR_STRETCH(k, count) _Pragma("unroll 4") for (size_t k = 0; k < (count); ++k)

// Declares `found` as the buckets of the `count` keys, at most LPK_STRETCH, from `keys` on.
#define LPK_FIND_BUCKETS(found, job, buckets, keys, count)            \
  uint found[LPK_STRETCH];                                            \
  if ((buckets)->skewed) {                                            \
    LPK_SHORT_VECTORS for (size_t j = 0; j < (count); ++j) found[j] = \
        lpk_skewed_bucket(buckets, LPK_ORDINAL_OF(job, (keys)[j]));   \
  } else                                                              \
    LPK_SHORT_VECTORS for (size_t j = 0; j < (count); ++j) found[j] = \
        lpk_even_bucket(buckets, LPK_ORDINAL_OF(job, (keys)[j]))

LPK_INLINE size_t lpk_stretch_at(size_t first, size_t end) {
  return end - first < LPK_STRETCH ? end - first : LPK_STRETCH;
}

// At most `bits` bits' worth, for ordinals between the two `extremes`.
LPK_INLINE lpk_buckets lpk_buckets_for(ulong2 extremes, uint bits) {
  const uint spread = lpk_bits_in(sub_sat(extremes.y, extremes.x));
  const lpk_buckets made = {extremes.x, sub_sat(spread, bits), min(spread, bits), false};
  return made;
}

// As many as leave each a small part of a tile, if a sample of the `size` keys is anything to go
// by.
LPK_INLINE lpk_buckets lpk_buckets_to_split(const lpk_segmented_sort_job* job, ulong2 extremes,
                                            global const lpk_key* keys, ulong size) {
  const uint most = min(lpk_bits_in(LPK_TILE / LPK_BURST - 1), (uint)LPK_MOST_BITS);
  const lpk_buckets even = lpk_buckets_for(extremes, min(lpk_bits_in(size / LPK_TILE) + 4, most));
  const uint exponent_bits = LPK_LONG_MEASURES ? 6 : 5;
  if (even.shift == 0 || most < exponent_bits + 3) return even;

  lpk_ordinal sample[LPK_SAMPLED];
  LPK_SCALAR for (uint k = 0; k < LPK_SAMPLED; ++k) {
    const lpk_ordinal ordinal = LPK_ORDINAL_OF(job, keys[size / LPK_SAMPLED * k]);
    uint at = k;
    for (; at != 0 && sample[at - 1] > ordinal; --at) sample[at] = sample[at - 1];
    sample[at] = ordinal;
  }
  const lpk_ordinal inner = sample[LPK_SAMPLED * 3 / 4] - sample[LPK_SAMPLED / 4];
  const lpk_buckets skewed = {sample[LPK_SAMPLED / 2], 23 - (most - 1 - exponent_bits), most, true};
  return inner >> even.shift == 0 ? skewed : even;
}

// Whether no item is before an earlier one. It stops soon after one is.
LPK_INLINE bool lpk_are_in_order(const lpk_segmented_sort_job* job, global const lpk_key* keys,
                                 size_t begin, size_t end) {
  uint falls = false;
  for (++begin; begin < end && !falls; begin += LPK_STRETCH) {
    lpk_prefetch_lines((global const uchar*)(keys + begin) + LPK_AHEAD,
                       LPK_STRETCH * sizeof(lpk_key));
    LPK_SHORT_VECTORS for (size_t k = begin; k < begin + lpk_stretch_at(begin, end); ++k) falls |=
        LPK_ORDINAL_OF(job, keys[k]) < LPK_ORDINAL_OF(job, keys[k - 1]);
  }
  return !falls;
}

// The least and the greatest ordinal.
LPK_INLINE ulong2 lpk_find_extremes(const lpk_segmented_sort_job* job, global const lpk_key* keys,
                                    size_t begin, size_t end) {
  lpk_ordinal least = ~(lpk_ordinal)0;
  lpk_ordinal most = 0;
  while (begin < end) {
    lpk_prefetch_lines((global const uchar*)(keys + begin) + LPK_AHEAD,
                       LPK_BLOCK * sizeof(lpk_key));
    for (const size_t stop = end - begin < LPK_BLOCK ? end : begin + LPK_BLOCK; begin < stop;
         ++begin) {
      const lpk_ordinal ordinal = LPK_ORDINAL_OF(job, keys[begin]);
      least = ordinal < least ? ordinal : least;
      most = ordinal > most ? ordinal : most;
    }
  }
  return (ulong2)(least, most);
}

LPK_INLINE void lpk_count_buckets(const lpk_segmented_sort_job* job, const lpk_buckets* buckets,
                                  global const lpk_key* keys, size_t begin, size_t end,
                                  ulong* counts) {
  for (uint bucket = 0; bucket < 1u << buckets->bits; ++bucket) counts[bucket] = 0;
  for (; begin < end; begin += LPK_STRETCH) {
    lpk_prefetch_lines((global const uchar*)(keys + begin) + LPK_AHEAD,
                       LPK_STRETCH * sizeof(lpk_key));
    const size_t count = lpk_stretch_at(begin, end);
    LPK_FIND_BUCKETS(found, job, buckets, keys + begin, count);
    LPK_FOR_STRETCH(k, count) counts[found[k]] += 1;
  }
}

// Declares lpk_deal_COLUMN, which adds the item that goes to `at` to a bucket's burst, and
// lpk_flush_COLUMN, which writes what the burst has up to `end`. Bursts end where cache lines do.
#define LPK_DECLARE_DEALING(column, type)                                                    \
  LPK_INLINE size_t lpk_place_in_##column(global const type* to, size_t at) {                \
    return ((size_t)to / sizeof(type) + at) % LPK_BURST;                                     \
  }                                                                                          \
  LPK_INLINE void lpk_flush_##column(global type* to, local const type* burst, size_t first, \
                                     size_t end) {                                           \
    const size_t filled = lpk_place_in_##column(to, end - 1) + 1;                            \
    const size_t count = end - first < filled ? end - first : filled;                        \
    lpk_stream(to + end - count, burst + filled - count, count * sizeof(type));              \
  }                                                                                          \
  LPK_INLINE void lpk_deal_##column(global type* to, local type* burst, const ulong* first,  \
                                    size_t at, type item) {                                  \
    burst[lpk_place_in_##column(to, at)] = item;                                             \
    if (__builtin_expect(lpk_place_in_##column(to, at) != LPK_BURST - 1, true)) return;      \
    global uchar* line = (global uchar*)(to + at + 1 - LPK_BURST);                           \
    if (at + 1 - *first < LPK_BURST ||                                                       \
        ((size_t)line | LPK_BURST * sizeof(type)) % LPK_CACHE_LINE) {                        \
      lpk_flush_##column(to, burst, *first, at + 1);                                         \
      return;                                                                                \
    }                                                                                        \
    for (size_t k = 0; k < LPK_BURST * sizeof(type); k += LPK_CACHE_LINE) {                  \
      lpk_stream_line(line + k, (local const uchar*)burst + k);                              \
    }                                                                                        \
  }
LPK_DECLARE_DEALING(keys, lpk_key)
LPK_DECLARE_DEALING(values, lpk_value)

// Moves the items from `begin` to `end`. Those of each bucket go to its place in `firsts`, and on.
LPK_INLINE void lpk_split(const lpk_segmented_sort_job* job, local lpk_stage* stage,
                          const lpk_buckets* buckets, const lpk_columns* from,
                          const lpk_columns* to, size_t begin, size_t end, const ulong* firsts) {
  ulong next[1 << LPK_MOST_BITS];
  for (uint bucket = 0; bucket < 1u << buckets->bits; ++bucket) next[bucket] = firsts[bucket];
  for (; begin < end; begin += LPK_STRETCH) {
    lpk_prefetch_lines((global const uchar*)(from->keys + begin) + LPK_AHEAD,
                       LPK_STRETCH * sizeof(lpk_key));
    const size_t count = lpk_stretch_at(begin, end);
    LPK_FIND_BUCKETS(found, job, buckets, from->keys + begin, count);
    ulong places[LPK_STRETCH];
    LPK_FOR_STRETCH(k, count) places[k] = next[found[k]]++;
    for (size_t k = 0; k < count; ++k) {
      const size_t bucket = found[k];
      const size_t at = places[k];
      lpk_deal_keys(to->keys, stage->keys + bucket * LPK_BURST, firsts + bucket, at,
                    from->keys[begin + k]);
      if (LPK_HAS_VALUES) {
        lpk_deal_values(to->values, stage->values + bucket * LPK_BURST, firsts + bucket, at,
                        from->values[begin + k]);
      }
    }
  }
  for (size_t bucket = 0; bucket < 1u << buckets->bits; ++bucket) {
    lpk_flush_keys(to->keys, stage->keys + bucket * LPK_BURST, firsts[bucket], next[bucket]);
    if (LPK_HAS_VALUES)
      lpk_flush_values(to->values, stage->values + bucket * LPK_BURST, firsts[bucket],
                       next[bucket]);
  }
}
