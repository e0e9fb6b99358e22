// Counting and ranking flagged items within a work-group.
#pragma once

#include "group/shape.h"

// Sums `count` over the work-group, and in `before` over the earlier subgroups. `subgroup_totals`
// holds one count a subgroup, and may be used again after the next barrier.
LPK_INLINE uint lpk_sum_subgroups(lp_subgroup sg, LPK_SHARED uint* subgroup_totals, uint count,
                                  uint* before) {
  count = lp_reduce_add(sg, count);
  if (lp_local_id(sg) == 0) subgroup_totals[lp_id(sg)] = count;
  barrier(CLK_LOCAL_MEM_FENCE);  // Every subgroup's count is written before any is read.
  uint sum = 0;
  LPK_UNROLL for (uint s = 0; s < LPK_SUBGROUPS; ++s) {
    if (s == lp_id(sg)) *before = sum;
    sum += subgroup_totals[s];
  }
  return sum;
}

// The rank of the first flagged item of this lane's run, and moves `row_rank` on to the subgroup's
// next row. One ballot for each binary digit of the lanes' counts does the work of one for each
// item of a run.
LPK_INLINE uint lpk_rank_run(lp_subgroup sg, uint flagged, uint* row_rank) {
  const uint count = popcount(flagged);
  uint rank = *row_rank;
#ifdef LPK_RANK_BY_SCAN  // The usual way, which `lanepack tune --offline` counts for comparison.
  const uint through = lp_scan_inclusive_add(sg, count);
  rank += through - count;
  *row_rank += lp_broadcast(sg, through, LPK_LANES - 1);
#else
  LPK_UNROLL for (uint digit = 1; digit <= LPK_RUN; digit *= 2) {
    const lp_mask lanes = lp_ballot(sg, count & digit);
    rank += digit * lp_ballot_exclusive_scan(sg, lanes);
    *row_rank += digit * (uint)popcount(lanes);
  }
#endif
  return rank;
}

// The flags on a lane's runs, packed so that they take few registers.
#define LPK_FLAG_WORDS ((LPK_SHARE + 31) / 32)

LPK_INLINE void lpk_add_flags(uint* flags, uint row, uint flagged) {
  flags[row * LPK_RUN / 32] |= flagged << row * LPK_RUN % 32;
}
LPK_INLINE uint lpk_flags_in(const uint* flags, uint row) {
  return flags[row * LPK_RUN / 32] >> row * LPK_RUN % 32 & lpk_first_bits(LPK_RUN);
}
