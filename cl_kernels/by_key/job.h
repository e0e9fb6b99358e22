// One launch of a scan or a reduction whose heads are judged from keys: runs of equal ones, flags or
// a bitmask. A reduction writes a segment's total when it meets the next head, at that one's rank
// less 1.
#pragma once

#include "by_key/parameters.h"
#include "fold/items.h"
#include "source/judge.h"
#include "tile/job.h"

LPK_DECLARE_JOB(by_key);
typedef lpk_by_key_job lpk_chain;

#include "fold/segmented.h"

// A bit for each head among the `count` items from `position` on, of which the judge `marked` some.
LPK_INLINE uint lpk_heads_of(const lpk_by_key_job* job, uint marked, uint position, uint count) {
  return ((marked ^ job->inversion) | lpk_first_head(&job->launch, position)) &
         lpk_first_bits(count);
}

// One work-item calls this for each tile of a reduction, with the launch's heads and the last
// segment's total, both up to its end.
LPK_INLINE void lpk_close_segments(const lpk_by_key_job* job, uint tile, uint heads,
                                   lpk_accumulator last) {
  const lpk_launch* launch = &job->launch;
  if (tile != launch->tiles - 1 || launch->start + launch->size != launch->whole) return;
  const ulong segments = lpk_heads_earlier(launch) + heads;
  *(global ulong*)launch->result = segments;
  if (segments <= job->room) job->output[segments - 1] = lpk_finish(job, last);
}

// Every work-item calls this first. No tile will write the count of no items.
LPK_INLINE void lpk_count_none(const lpk_launch* launch) {
  if (LPK_REDUCES && launch->whole == 0 && get_global_id(0) == 0) *(global ulong*)launch->result = 0;
}
