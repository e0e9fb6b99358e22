// The k lowest ordinals of each row, with ties going to the lower index. A launch has all the
// items.
//
// Level 0 is the items. Each level above has the minimum of every LPK_FAN entries of the one below.
// The k lowest entries of a level lie under the k lowest of the level above. So after one read of
// the input, each level is searched only there, whatever the items are.
#pragma once

#include "input/ordinal.h"
#include "launch/job.h"
#include "top_k/parameters.h"

LPK_DECLARE_JOB(top_k);

#define LPK_FAN_BITS 5
#define LPK_FAN 32

// The entries that a level has for `items`.
LPK_INLINE ulong lpk_entries_for(ulong items, uint level) {
  return items == 0 ? 0 : ((items - 1) >> LPK_FAN_BITS * level) + 1;
}

// A work-group's row in the launch's level.
typedef struct {
  ulong number;
  ulong first;
  ulong size;  // A length on the device may cut it short, or leave it out.
} lpk_row;

LPK_INLINE lpk_row lpk_row_at(const lpk_top_k_job* job, ulong number) {
  const ulong items = min(sub_sat(job->launch.whole, number * job->row), job->row);
  const lpk_row row = {number, number * lpk_entries_for(job->row, job->level),
                       lpk_entries_for(items, job->level)};
  return row;
}

// `of_items` says that the level is 0.
LPK_INLINE lpk_ordinal lpk_entry_at(const lpk_top_k_job* job, bool of_items, ulong position) {
  return of_items ? LPK_ORDINAL_OF(job, lpk_key_at(&job->keys, position)) : job->entries[position];
}

LPK_INLINE void lpk_write_item(const lpk_top_k_job* job, const lpk_row* row, ulong at,
                               ulong index) {
  job->items[at] = lpk_key_at(&job->keys, row->first + index);
  job->indices[at] = lpk_encode_output(job->launch.first_index + index);
}

// The call's result is how many items it writes.
LPK_INLINE void lpk_count_picks(const lpk_top_k_job* job) {
  if (job->level != 0 || get_global_id(0) != 0) return;
  const ulong size = min(job->launch.whole, job->row);
  const ulong rows = size == 0 ? 0 : job->launch.whole / size;
  *(global ulong*)job->launch.result = rows * (job->only_last ? size >= job->k : min(size, job->k));
}
