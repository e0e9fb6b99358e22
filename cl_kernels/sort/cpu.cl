// Stable radix sort on a CPU, from the top bits down. Each core sorts whole segments. One long
// array is first split into buckets by all the cores, and the buckets are then its segments.
//
// For that split, `shares` has a row for each of the `workers`, which each have a share of the
// items: its extremes, and its count in each bucket. One more row has the buckets' edges. Otherwise
// there are no workers.
#define LPK_FOR_A_CPU
#include "sort/cpu_range.h"

#define LPK_ROW_WORDS ((1 << LPK_MOST_BITS) + 8)

LPK_INLINE global ulong* lpk_row_of(const lpk_segmented_sort_job* job, size_t worker) {
  return job->shares + worker * LPK_ROW_WORDS;
}

LPK_INLINE lpk_buckets lpk_shared_buckets(const lpk_segmented_sort_job* job) {
  ulong2 all = (ulong2)(ULONG_MAX, 0);
  for (uint worker = 0; worker < job->workers; ++worker) {
    all = (ulong2)(min(all.x, lpk_row_of(job, worker)[0]), max(all.y, lpk_row_of(job, worker)[1]));
  }
  return lpk_buckets_to_split(all, job->launch.whole);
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
  if (job.pass == 0) {
    vstore2(lpk_find_extremes(&job, job.keys, begin, end), 0, lpk_row_of(&job, own));
    lpk_end_checks(job.launch.bound);
    return;
  }

  const lpk_buckets buckets = lpk_shared_buckets(&job);
  ulong places[1 << LPK_MOST_BITS];
  if (job.pass == 1) {
    lpk_count_buckets(&job, &buckets, job.keys, begin, end, places);
    for (uint k = 0; k < 1u << buckets.bits; ++k) lpk_row_of(&job, own)[2 + k] = places[k];
    return;
  }

  global ulong* edges = lpk_row_of(&job, job.workers);
  if (own == 0) edges[0] = 0;
  for (size_t k = 0, first = 0; k < 1u << buckets.bits; ++k) {
    for (uint worker = 0; worker < job.workers; ++worker) {
      if (worker == own) places[k] = first;
      first += lpk_row_of(&job, worker)[2 + k];
    }
    if (own == 0) edges[k + 1] = first;
  }
  const lpk_columns from = LPK_UNSORTED(&job);
  const lpk_columns to = LPK_OUTPUT_OR_SPARE(&job, false);
  lpk_split(&job, &stage, &buckets, &from, &to, begin, end, places);
  lpk_end_streaming();
}

#endif

LPK_INLINE ulong lpk_edge(const lpk_segmented_sort_job* job, ulong index) {
#if LPK_HAS_OFFSETS
  return lpk_offset_of(&job->offsets, index);
#else
  return job->workers != 0 ? lpk_row_of(job, job->workers)[index]
                           : min(index * job->length, job->launch.whole);
#endif
}

LPK_KERNEL void lpk_sort_segments(LPK_PARAMETERS(segmented_sort)) {
  local lpk_stage stage;
  LPK_OPEN_JOB(segmented_sort);
  if (lpk_offsets_are_bad(&job)) return;
  const bool was_split = job.workers != 0;
  const lpk_columns from = was_split ? LPK_OUTPUT_OR_SPARE(&job, false) : LPK_UNSORTED(&job);
  const ulong count = was_split ? 1u << lpk_shared_buckets(&job).bits : job.segments;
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
