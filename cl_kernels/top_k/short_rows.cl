// Top-k for a small k of short rows, on any device: one work-item reads a row, and keeps the best
// so far in order.
#include "top_k/job.h"

#define LPK_MOST_KEPT 16

// Puts an entry at place `at` or before, after those that are not greater.
LPK_INLINE void lpk_insert(lpk_ordinal* ordinals, uint* indices, uint at, lpk_ordinal ordinal,
                           uint index) {
  LPK_DONT_UNROLL for (; at != 0 && ordinals[at - 1] > ordinal; --at) {
    ordinals[at] = ordinals[at - 1];
    indices[at] = indices[at - 1];
  }
  ordinals[at] = ordinal;
  indices[at] = index;
}

// Sets `indices` to those of the row's `k` lowest, from the lowest up.
LPK_INLINE void lpk_find_lowest(const lpk_top_k_job* job, const lpk_row* row, uint k,
                                uint* indices) {
  if (k == 1) {
    lpk_ordinal least = lpk_entry_at(job, true, row->first);
    uint found = 0;
    LPK_STRIDED for (uint index = 1; index < (uint)row->size; ++index) {
      const lpk_ordinal ordinal = lpk_entry_at(job, true, row->first + index);
      found += (index - found) & -(uint)(ordinal < least);  // No CPU could predict a branch.
      least = ordinal < least ? ordinal : least;
    }
    indices[0] = found;
    return;
  }
  lpk_ordinal ordinals[LPK_MOST_KEPT];
  LPK_STRIDED for (uint index = 0; index < (uint)row->size; ++index) {
    const lpk_ordinal ordinal = lpk_entry_at(job, true, row->first + index);
    if (index < k || ordinal < ordinals[k - 1])
      lpk_insert(ordinals, indices, index < k ? index : k - 1, ordinal, index);
  }
}

LPK_KERNEL void lpk_pick_in_short_rows(LPK_PARAMETERS(top_k)) {
  LPK_OPEN_JOB(top_k);
  lpk_count_picks(&job);
  const ulong rows = (job.launch.whole + job.row - 1) / job.row;
  // A core has consecutive rows, and a GPU's lanes take them in turn.
  const ulong each = LPK_VECTOR ? rows / get_global_size(0) + 1 : 1;
  const ulong end = LPK_VECTOR ? min((get_global_id(0) + 1) * each, rows) : rows;
  LPK_STRIDED for (ulong number = get_global_id(0) * each; number < end;
                   number += LPK_VECTOR ? 1 : get_global_size(0)) {
    const lpk_row row = lpk_row_at(&job, number);
    const uint k = row.size < job.k ? row.size : job.k;
    uint indices[LPK_MOST_KEPT];
    lpk_find_lowest(&job, &row, k, indices);
    LPK_STRIDED for (uint j = job.only_last ? job.k - 1 : 0; j < k; ++j) {
      uint place = job.sorts ? j : 0;
      LPK_STRIDED for (uint other = 0; !job.sorts && other < k; ++other) place +=
          indices[other] < indices[j];
      lpk_write_item(&job, &row, job.only_last ? number : number * job.k + place, indices[j]);
    }
  }
  lpk_end_checks(job.launch.bound);
}
