// One core's stable sort of a range of items, into the output.
//
// A range that is too long for the cache is split into buckets. One that fits is sorted by the top
// bits in which its ordinals differ, in two passes. Either may leave groups that those bits do not
// tell apart, and each is then a range of its own. A few items are sorted by comparing them all.
#pragma once

#include "sort/cpu_split.h"
#include "sort/precedes.h"

// Up to the first, items are sorted by insertion, and up to the second by counting.
#define LPK_VERY_FEW 4
#define LPK_FEW (LPK_TILE < 32 ? LPK_VERY_FEW : LPK_LONG_MEASURES ? 24 : 32)

#if LPK_LONG_MEASURES
typedef ulong16 lpk_ordinals;
#else
typedef uint16 lpk_ordinals;
#endif

LPK_INLINE void lpk_copy_range(const lpk_columns* to, const lpk_columns* from, size_t begin,
                               size_t end) {
  for (size_t k = begin; to->keys != from->keys && k < end; ++k) to->keys[k] = from->keys[k];
  for (size_t k = begin; to->values != from->values && k < end; ++k)
    to->values[k] = from->values[k];
}

// An item's place is the number that go before it. Those of 16 items are counted at once.
LPK_INLINE void lpk_sort_by_counting(const lpk_segmented_sort_job* job, local lpk_stage* stage,
                                     lpk_columns to, lpk_columns from, size_t size) {
  lpk_ordinal ordinals[32] = {0};
  LPK_SCALAR for (size_t k = 0; k < size; ++k) {
    ordinals[k] = LPK_ORDINAL_OF(job, stage->keys[k] = from.keys[k]);
    if (LPK_HAS_VALUES) stage->values[k] = from.values[k];
  }
  lpk_ordinal places[32];
  for (size_t first = 0; first < size; first += 16) {
    const lpk_ordinals own = vload16(0, ordinals + first);
    const lpk_ordinals indices =
        (lpk_ordinals)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + (lpk_ordinal)first;
    lpk_ordinals before = 0;
    LPK_DONT_UNROLL for (lpk_ordinal k = 0; k < (lpk_ordinal)size; ++k) {
      before = ordinals[k] < own | (ordinals[k] == own & k < indices) ? before + 1 : before;
    }
    vstore16(before, 0, places + first);
  }
  LPK_SCALAR for (size_t k = 0; k < size; ++k) {
    to.keys[places[k]] = stage->keys[k];
    if (LPK_HAS_VALUES) to.values[places[k]] = stage->values[k];
  }
}

LPK_INLINE void lpk_counts_to_firsts(uint* counts, uint bits) {
  uint first = 0;
  for (size_t k = 0; k < 1u << bits; ++k) {
    const uint count = counts[k];
    counts[k] = first;
    first += count;
  }
}

// Sorts `size` items by their buckets: by the low half of the bits into the stage, and by the high
// half out of it. One pass does for up to `pass_bits`.
LPK_INLINE void lpk_sort_in_cache(const lpk_segmented_sort_job* job, local lpk_stage* stage,
                                  const lpk_buckets* buckets, uint pass_bits, lpk_columns to,
                                  lpk_columns from, size_t begin, size_t size) {
  const uint high_bits = buckets->bits <= pass_bits ? 0 : buckets->bits / 2;
  const uint low_bits = buckets->bits - high_bits;
  const uint low_mask = (1u << low_bits) - 1;
  uint low[1 << LPK_MOST_BITS];
  uint high[1 << LPK_MOST_BITS];
  for (size_t k = 0; k <= low_mask; ++k) low[k] = high[k] = 0;
  global const lpk_key* keys = from.keys + begin;
  for (size_t first = 0; first < size; first += LPK_STRETCH) {
    lpk_prefetch_lines(to.keys + begin + first, LPK_STRETCH * sizeof(lpk_key));
    if (LPK_HAS_VALUES) {
      lpk_prefetch_lines(from.values + begin + first, LPK_STRETCH * sizeof(lpk_value));
      lpk_prefetch_lines(to.values + begin + first, LPK_STRETCH * sizeof(lpk_value));
    }
    const size_t count = lpk_stretch_at(first, size);
    LPK_FIND_BUCKETS(found, job, buckets, keys + first, count);
    LPK_FOR_STRETCH(k, count) {
      ++low[found[k] & low_mask];
      if (high_bits != 0) ++high[found[k] >> low_bits];
    }
  }
  lpk_counts_to_firsts(low, low_bits);
  lpk_counts_to_firsts(high, high_bits);

  for (size_t first = 0; first < size; first += LPK_STRETCH) {
    const size_t count = lpk_stretch_at(first, size);
    LPK_FIND_BUCKETS(found, job, buckets, keys + first, count);
    LPK_FOR_STRETCH(k, count) found[k] = low[found[k] & low_mask]++;
    LPK_FOR_STRETCH(k, count) {
      stage->keys[found[k]] = keys[first + k];
      if (LPK_HAS_VALUES) stage->values[found[k]] = from.values[begin + first + k];
    }
  }
  if (high_bits == 0) {
    for (size_t k = 0; k < size; ++k) to.keys[begin + k] = stage->keys[k];
    for (size_t k = 0; LPK_HAS_VALUES && k < size; ++k) to.values[begin + k] = stage->values[k];
    return;
  }
  const lpk_buckets top = {buckets->least, buckets->shift + low_bits, high_bits, false};
  for (size_t first = 0; first < size; first += LPK_STRETCH) {
    const size_t count = lpk_stretch_at(first, size);
    LPK_FIND_BUCKETS(found, job, &top, stage->keys + first, count);
    LPK_FOR_STRETCH(k, count) found[k] = high[found[k]]++;
    LPK_FOR_STRETCH(k, count) {
      (to.keys + begin)[found[k]] = stage->keys[first + k];
      if (LPK_HAS_VALUES) (to.values + begin)[found[k]] = stage->values[first + k];
    }
  }
}

// A range that is in order by its buckets, whose groups from `next` on are still to be sorted.
typedef struct {
  lpk_buckets buckets;
  size_t next;
  size_t end;
  bool in_output;
} lpk_level;

// Sets `begin` and `next` around the level's next group that needs work, if it has one.
LPK_INLINE bool lpk_next_group(const lpk_segmented_sort_job* job, lpk_level* level, size_t* begin) {
  global const lpk_key* keys = LPK_OUTPUT_OR_SPARE(job, level->in_output).keys;
  const lpk_buckets buckets = level->buckets;
  const size_t end = level->end;
  size_t first = level->next;
  if (first == end) return false;
  lpk_ordinal bucket = lpk_bucket_of(job, &buckets, keys[first]);
  for (; level->in_output; ++first) {
    if (first + 1 == end) return false;
    const lpk_ordinal later = lpk_bucket_of(job, &buckets, keys[first + 1]);
    if (later == bucket) break;
    bucket = later;
  }
  // Gallops to the group's last item.
  size_t last = first;
  size_t step = 1;
  for (; last + step < end && lpk_bucket_of(job, &buckets, keys[last + step]) == bucket; step *= 2)
    last += step;
  while ((step /= 2) != 0) {
    if (last + step < end && lpk_bucket_of(job, &buckets, keys[last + step]) == bucket)
      last += step;
  }
  *begin = first;
  level->next = last + 1;
  return true;
}

LPK_INLINE void lpk_sort_range(const lpk_segmented_sort_job* job, local lpk_stage* stage,
                               lpk_columns from, size_t begin, size_t end) {
  const lpk_columns output = LPK_OUTPUT_OR_SPARE(job, true);
  lpk_level levels[8 * sizeof(lpk_ordinal)];  // Each takes at least a bit.
  for (uint depth = 0;;) {
    const size_t size = end - begin;
    if (size <= LPK_VERY_FEW) {
      lpk_insert_each(job, &output, &from, begin, end);
    } else if (size <= LPK_FEW) {
      lpk_sort_by_counting(job, stage, lpk_columns_from(output, begin),
                           lpk_columns_from(from, begin), size);
    } else if (lpk_are_in_order(job, from.keys, begin, end)) {
      lpk_copy_range(&output, &from, begin, end);
    } else if (size <= LPK_TILE) {
      const ulong2 extremes = lpk_find_extremes(job, from.keys, begin, end);
      const uint pass_bits = min(lpk_bits_in(size), (uint)LPK_MOST_BITS);
      const lpk_level sorted = {lpk_buckets_for(extremes, 2 * pass_bits), begin, end, true};
      lpk_sort_in_cache(job, stage, &sorted.buckets, pass_bits, output, from, begin, size);
      if (sorted.buckets.shift != 0) levels[depth++] = sorted;
    } else {
      const ulong2 extremes = lpk_find_extremes(job, from.keys, begin, end);
      const lpk_level split = {lpk_buckets_to_split(job, extremes, from.keys + begin, size), begin,
                               end, from.keys == job->spare_keys};
      ulong firsts[1 << LPK_MOST_BITS];
      lpk_count_buckets(job, &split.buckets, from.keys, begin, end, firsts);
      for (size_t bucket = 0, first = begin; bucket < 1u << split.buckets.bits; ++bucket) {
        first += firsts[bucket];
        firsts[bucket] = first - firsts[bucket];
      }
      const lpk_columns to = LPK_OUTPUT_OR_SPARE(job, split.in_output);
      lpk_split(job, stage, &split.buckets, &from, &to, begin, end, firsts);
      levels[depth++] = split;
    }

    while (depth != 0 && !lpk_next_group(job, &levels[depth - 1], &begin)) --depth;
    if (depth == 0) return;
    end = levels[depth - 1].next;
    from = LPK_OUTPUT_OR_SPARE(job, levels[depth - 1].in_output);
  }
}
