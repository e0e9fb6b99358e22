// One launch of the select family. A member is a choice of three hooks:
//   source/judge.h   which items are kept, from their keys
//   select/packed.h  what is packed for an item: its key, another array's value, or its position
//   select/store.h   what is written for what was packed
#pragma once

#include "select/parameters.h"
#include "source/judge.h"
#include "tile/count.h"
#include "tile/job.h"
#if LPK_WITHIN_OFFSETS
#include "source/offsets.h"
#endif

LPK_DECLARE_JOB(select);
typedef lpk_select_job lpk_chain;

// The carry: how many items earlier launches kept, and how many they had.
LPK_INLINE ulong2 lpk_counts_earlier(const lpk_select_job* job) {
  return job->launch.start == 0 ? (ulong2)0 : *(global const ulong2*)job->launch.carry_in;
}
LPK_INLINE ulong lpk_kept_earlier(const lpk_select_job* job) { return lpk_counts_earlier(job).x; }

// A bit for each kept item among the `count` from `position` on, of which the judge `marked` some.
LPK_INLINE uint lpk_kept_of(const lpk_select_job* job, uint marked, uint position, uint count) {
  uint kept = (marked ^ job->inversion) & lpk_first_bits(count);
#if LPK_WITHIN_OFFSETS
  const ulong first = job->launch.start + position;
  const ulong before = sub_sat(lpk_offset_of(&job->offsets, 0), first);
  const ulong until = sub_sat(lpk_offset_of(&job->offsets, job->last_offset), first);
  kept &= ~lpk_first_bits(min(before, 32ul)) & lpk_first_bits(min(until, 32ul));
#endif
  return kept;
}
