// What is packed for an item: its key, another array's value, or its position in the launch.
#pragma once

#include "select/job.h"

#define LPK_PACKS (LPK_SOURCE_KEY || LPK_SOURCE_ARRAY || LPK_SOURCE_POSITION)

typedef struct {
  lpk_key_run keys;
  lpk_value_run values;
} lpk_run;

// Whether runs may be loaded `whole`, as far as alignment goes.
LPK_INLINE bool lpk_aligned(const lpk_job* job) {
  return (LPK_JUDGE_BITMASK || lpk_key_aligned(job->keys)) &&
         (!LPK_SOURCE_ARRAY || lpk_value_aligned(job->values));
}

LPK_INLINE void lpk_load_run(const lpk_job* job, lpk_run* run, size_t position, uint count,
                             bool whole) {
  if (!LPK_JUDGE_BITMASK) lpk_load_key_run(&run->keys, job->keys + position, count, whole);
  if (LPK_SOURCE_ARRAY) lpk_load_value_run(&run->values, job->values + position, count, whole);
}

// What is packed for item `k` of the run at `position`.
LPK_INLINE lpk_value lpk_value_of(const lpk_run* run, uint position, uint k) {
#if LPK_SOURCE_KEY
  union {
    lpk_key key;
    lpk_value value;
  } same = {run->keys.items[k]};
  return same.value;
#elif LPK_SOURCE_POSITION
  return position + k;
#else
  return run->values.items[k];
#endif
}
