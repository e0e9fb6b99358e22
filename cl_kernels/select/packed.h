// What is packed for an item: its key, another array's value, or its position in the launch.
#pragma once

#include "select/job.h"

#define LPK_PACKS (LPK_PACKS_KEY || LPK_PACKS_VALUE || LPK_PACKS_POSITION)

typedef struct {
  lpk_key_run keys;
  lpk_value_run values;
} lpk_run;

// Whether runs may be loaded `whole`, as far as alignment goes.
LPK_INLINE bool lpk_aligned(const lpk_select_job* job) {
#if LPK_PACKS_VALUE
  if (!lpk_value_is_aligned(&job->values)) return false;
#endif
  return lpk_keys_are_aligned(&job->keys);
}

LPK_INLINE void lpk_load_run(const lpk_select_job* job, lpk_run* run, size_t position, uint count,
                             bool whole) {
  lpk_read_keys(&job->keys, &run->keys, position, count, whole);
#if LPK_PACKS_VALUE
  lpk_read_value_run(&job->values, &run->values, position, count, whole);
#endif
}

// What is packed for item `k` of the run at `position`.
LPK_INLINE lpk_value lpk_value_of(const lpk_run* run, uint position, uint k) {
#if LPK_PACKS_KEY
  union {
    lpk_key key;
    lpk_value value;
  } same = {run->keys.items[k]};
  return same.value;
#elif LPK_PACKS_POSITION
  return position + k;
#else
  return run->values.items[k];
#endif
}
