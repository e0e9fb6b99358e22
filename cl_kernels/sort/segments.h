// A sort of each segment of an array, whose launch has all the items. Those in no segment are
// copied.
#pragma once

#include "launch/job.h"
#include "sort/columns.h"
#include "sort/parameters.h"

LPK_DECLARE_JOB(segmented_sort);

// An item in no segment counts as one by itself.
typedef struct {
  ulong begin;
  ulong end;
  ulong later;  // The index of the first offset that is past `begin`.
} lpk_segment;

#if LPK_HAS_OFFSETS

#include "input/offsets.h"

// The whole of a kernel calls this last, before the sort.
LPK_INLINE void lpk_check_offsets(const lpk_segmented_sort_job* job) {
  uint bad = lpk_offset_of(&job->offsets, job->segments) > job->launch.whole;
  LPK_STRIDED for (ulong s = get_global_id(0); s < job->segments; s += get_global_size(0)) {
    bad |= lpk_offset_of(&job->offsets, s + 1) < lpk_offset_of(&job->offsets, s);
  }
  if (bad) lpk_report(job->fault);
  lpk_end_checks(job->launch.bound);
}

// The one that has `position`. The search starts from `guess`, for its member `later`.
LPK_INLINE lpk_segment lpk_segment_at(const lpk_segmented_sort_job* job, ulong position,
                                      ulong guess) {
  const ulong count = job->segments + 1;
  lpk_segment found = {position, position + 1,
                       lpk_find_offset_near(&job->offsets, count, min(guess, count), position + 1)};
  if (found.later == 0 || found.later == count) return found;
  found.begin = lpk_offset_of(&job->offsets, found.later - 1);
  found.end = lpk_offset_of(&job->offsets, found.later);
  return found;
}

LPK_INLINE lpk_segment lpk_segment_after(const lpk_segmented_sort_job* job, lpk_segment before) {
  return lpk_segment_at(job, before.end, before.later + 1);
}

#else

LPK_INLINE lpk_segment lpk_segment_from(const lpk_segmented_sort_job* job, ulong begin) {
  const lpk_segment found = {begin, min(begin + job->length, job->launch.whole), 0};
  return found;
}

LPK_INLINE lpk_segment lpk_segment_at(const lpk_segmented_sort_job* job, ulong position,
                                      ulong guess) {
  return lpk_segment_from(job, position < job->length ? 0 : position - position % job->length);
}

LPK_INLINE lpk_segment lpk_segment_after(const lpk_segmented_sort_job* job, lpk_segment before) {
  return lpk_segment_from(job, before.end);
}

#endif

LPK_INLINE bool lpk_offsets_are_bad(const lpk_segmented_sort_job* job) {
  return LPK_HAS_OFFSETS && *job->fault != 0;
}
