// Stable radix sort on a CPU, from the top bits down. Each core sorts whole segments. One long
// array is first split into buckets by all the cores, and the buckets are then its segments.
//
// For that split, `shares` has a row for each of the `workers`, which each have a share of the
// items. One more row has the buckets' number and edges. Items that are in order already are only
// copied, and have no buckets. Otherwise there are no workers.
#define LPK_FOR_A_CPU
#include "sort/cpu_range.h"

typedef struct {
  ulong2 extremes;
  ulong is_in_order;  // From the item before the share on.
  ulong buckets;
  ulong counts[(1 << LPK_MOST_BITS) + 4];  // Of its items in each bucket.
} lpk_share;

LPK_INLINE global lpk_share* lpk_row_of(const lpk_segmented_sort_job* job, size_t worker) {
  return (global lpk_share*)job->shares + worker;
}

#if LPK_HAS_OFFSETS

LPK_KERNEL void lpk_survey(LPK_PARAMETERS(segmented_sort)) {
  LPK_OPEN_JOB(segmented_sort);
  lpk_check_offsets(&job);
}

#else

// The three passes of the split.
LPK_KERNEL void lpk_split_shares(LPK_PARAMETERS(segmented_sort)) {
  local lpk_stage stage;
  LPK_OPEN_JOB(segmented_sort);
  const uint own = get_group_id(0);
  const ulong each = job.launch.whole / job.workers + 1;
  const size_t begin = min(own * each, job.launch.whole);
  const size_t end = min(begin + each, job.launch.whole);
  global lpk_share* row = lpk_row_of(&job, own);
  if (job.pass == 0) {
    row->is_in_order = lpk_are_in_order(&job, job.keys, sub_sat(begin, (size_t)1), end);
    // If it is, the items between its ends need not be read again.
    const size_t first_end = row->is_in_order ? min(begin + 1, end) : end;
    row->extremes = lpk_find_extremes(&job, job.keys, begin, first_end);
    if (first_end != end) row->extremes.y = LPK_ORDINAL_OF(&job, job.keys[end - 1]);
    lpk_end_checks(job.launch.bound);
    return;
  }

  ulong2 extremes = (ulong2)(ULONG_MAX, 0);
  bool are_in_order = true;
  for (uint worker = 0; worker < job.workers; ++worker) {
    const ulong2 its = lpk_row_of(&job, worker)->extremes;
    extremes = (ulong2)(min(extremes.x, its.x), max(extremes.y, its.y));
    are_in_order &= lpk_row_of(&job, worker)->is_in_order;
  }
  global lpk_share* edges = lpk_row_of(&job, job.workers);
  const lpk_columns from = LPK_UNSORTED(&job);
  if (are_in_order) {
    const lpk_columns output = LPK_OUTPUT_OR_SPARE(&job, true);
    if (job.pass == 1) lpk_copy_range(&output, &from, begin, end);
    if (own == 0) edges->buckets = 0;
    return;
  }

  const lpk_buckets buckets = lpk_buckets_to_split(&job, extremes, job.keys, job.launch.whole);
  ulong places[1 << LPK_MOST_BITS];
  if (job.pass == 1) {
    lpk_count_buckets(&job, &buckets, job.keys, begin, end, places);
    for (uint k = 0; k < 1u << buckets.bits; ++k) row->counts[k] = places[k];
    return;
  }

  if (own == 0) {
    edges->buckets = 1u << buckets.bits;
    edges->counts[0] = 0;
  }
  for (size_t k = 0, first = 0; k < 1u << buckets.bits; ++k) {
    for (uint worker = 0; worker < job.workers; ++worker) {
      if (worker == own) places[k] = first;
      first += lpk_row_of(&job, worker)->counts[k];
    }
    if (own == 0) edges->counts[k + 1] = first;
  }
  const lpk_columns to = LPK_OUTPUT_OR_SPARE(&job, false);
  lpk_split(&job, &stage, &buckets, &from, &to, begin, end, places);
  lpk_end_streaming();
}

#endif

LPK_INLINE ulong lpk_edge(const lpk_segmented_sort_job* job, ulong index) {
#if LPK_HAS_OFFSETS
  return lpk_offset_of(&job->offsets, index);
#else
  return job->workers != 0 ? lpk_row_of(job, job->workers)->counts[index]
                           : min(index * job->length, job->launch.whole);
#endif
}

LPK_KERNEL void lpk_sort_segments(LPK_PARAMETERS(segmented_sort)) {
  local lpk_stage stage;
  LPK_OPEN_JOB(segmented_sort);
  if (lpk_offsets_are_bad(&job)) return;
  const bool was_split = job.workers != 0;
  const lpk_columns from = was_split ? LPK_OUTPUT_OR_SPARE(&job, false) : LPK_UNSORTED(&job);
  const ulong count = was_split ? lpk_row_of(&job, job.workers)->buckets : job.segments;
  if (LPK_HAS_OFFSETS && get_group_id(0) == 0) {
    const lpk_columns output = LPK_OUTPUT_OR_SPARE(&job, true);
    lpk_copy_range(&output, &from, 0, lpk_edge(&job, 0));
    lpk_copy_range(&output, &from, lpk_edge(&job, count), job.launch.whole);
  }

  // Segments are taken by ticket, in a few thousand batches.
  const ulong batch = count / 4096 + 1;
  const uint batches = (count + batch - 1) / batch;
  for (uint ticket;
       (ticket = lpk_draw_ticket(&job.launch, batches + get_num_groups(0))) < batches;) {
    for (ulong s = ticket * batch; s < min((ticket + 1) * batch, count); ++s) {
      lpk_sort_range(&job, &stage, from, lpk_edge(&job, s), lpk_edge(&job, s + 1));
    }
  }
  lpk_end_streaming();
  lpk_end_checks(job.launch.bound);
}
