// One launch of a scan or a reduction whose heads are flagged from keys: runs of equal ones, flags
// or a bitmask. A reduction writes a segment's total when it meets the next head, at that one's
// rank less 1.
#pragma once

#include "by_key/parameters.h"
#include "fold/segmented.h"
#include "input/flags.h"
#include "launch/job.h"

LPK_DECLARE_JOB(by_key);

// Whether runs may be loaded `whole`, as far as alignment goes.
LPK_INLINE bool lpk_is_aligned(const lpk_by_key_job* job) {
  return lpk_keys_are_aligned(&job->keys) && lpk_input_is_aligned(&job->input);
}

// A bit for each head among the `count` items from `position` on, from the `flagged` ones.
LPK_INLINE uint lpk_heads_of(const lpk_by_key_job* job, uint flagged, size_t position, uint count) {
  return ((flagged ^ job->inversion) | lpk_first_head(&job->launch, position)) &
         lpk_first_bits(count);
}

// Whether the tile has the call's last item.
LPK_INLINE bool lpk_ends_call(const lpk_launch* launch, uint tile) {
  return tile == launch->tiles - 1 && launch->start + launch->size == launch->whole;
}

// Writes nothing past the output's capacity, and so for the segment before the first.
LPK_INLINE void lpk_write_total(const lpk_by_key_job* job, ulong segment, lpk_accumulator total) {
  if (segment < job->capacity) job->output[segment] = LPK_FINISH(job, total);
}

// Every work-item calls this first. No tile will write the count of no items.
LPK_INLINE void lpk_count_none(const lpk_launch* launch) {
  if (LPK_REDUCES && launch->whole == 0 && get_global_id(0) == 0)
    *(global ulong*)launch->result = 0;
}
