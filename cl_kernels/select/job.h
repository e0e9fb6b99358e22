// One launch of the select family. A member is a choice of three hooks:
//   input/flags.h   which items are kept, from their keys
//   select/packed.h  what is packed for an item: its key, another array's value, or its position
//   select/store.h   what is written for what was packed
#pragma once

#include "input/flags.h"
#include "launch/job.h"
#include "select/parameters.h"
#if LPK_WITHIN_OFFSETS
#include "input/offsets.h"
#endif

LPK_DECLARE_JOB(select);

// The carry: how many items earlier launches kept, and how many they had.
LPK_INLINE ulong2 lpk_counts_earlier(const lpk_select_job* job) {
  return job->launch.start == 0 ? (ulong2)0 : *(global const ulong2*)job->launch.carry_in;
}
LPK_INLINE ulong lpk_kept_earlier(const lpk_select_job* job) { return lpk_counts_earlier(job).x; }

// Where the items that can be kept begin and end, among the `count` from `first` on.
LPK_INLINE uint2 lpk_covered(const lpk_select_job* job, uint first, uint count) {
#if LPK_WITHIN_OFFSETS
  return lpk_between_offsets(&job->offsets, job->last_offset, job->launch.start + first, count);
#else
  return (uint2)(0, count);
#endif
}

// A bit for each kept item among the `count` from `position` on, from the `flagged` ones.
LPK_INLINE uint lpk_kept_of(const lpk_select_job* job, uint flagged, uint position, uint count) {
  uint kept = (flagged ^ job->inversion) & lpk_first_bits(count);
#if LPK_WITHIN_OFFSETS
  const uint2 covered = lpk_covered(job, position, 32);
  kept &= ~lpk_first_bits(covered.x) & lpk_first_bits(covered.y);
#endif
  return kept;
}
