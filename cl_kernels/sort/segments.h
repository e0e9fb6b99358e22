// A sort of each segment of an array, whose launch has all the items. Those in no segment are
// copied.
#pragma once

#include "launch/job.h"
#include "sort/columns.h"
#include "sort/parameters.h"

LPK_DECLARE_JOB(segmented_sort);

#if LPK_HAS_OFFSETS

#include "input/offsets.h"

// Before the sort: checks the offsets, and finds how many merges the longest segment needs.
LPK_KERNEL void lpk_survey(LPK_PARAMETERS(segmented_sort)) {
  LPK_OPEN_JOB(segmented_sort);
  bool bad = lpk_offset_of(&job.offsets, job.segments) > job.launch.whole;
  ulong longest = 1;
  LPK_STRIDED for (ulong s = get_global_id(0); s < job.segments; s += get_global_size(0)) {
    const ulong begin = lpk_offset_of(&job.offsets, s);
    const ulong end = lpk_offset_of(&job.offsets, s + 1);
    bad |= end < begin;
    longest = max(longest, end - begin);
  }
  if (bad) lpk_report(job.fault);
  if (longest > job.run) atomic_max(job.merges, 64 - (uint)clz((longest - 1) / job.run));
  lpk_end_checks(job.launch.bound);
}

#endif

LPK_INLINE bool lpk_offsets_are_bad(const lpk_segmented_sort_job* job) {
  return LPK_HAS_OFFSETS && *job->fault != 0;
}
