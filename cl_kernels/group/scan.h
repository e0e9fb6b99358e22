// Scanning one total from each lane of a work-group, in a fixed order.
#pragma once

#include "group/shape.h"
#include "tile/prefix.h"

// The total of the lane `delta` below; arbitrary if there is none.
LPK_INLINE lpk_total lpk_shuffle_up(lp_subgroup sg, lpk_total total, uint delta) {
  union {
    uint words[(sizeof(lpk_total) + 3) / 4];
    lpk_total total;
  } split = {{0}};
  split.total = total;
  const uint lane = lp_local_id(sg) >= delta ? lp_local_id(sg) - delta : 0;
  for (uint k = 0; k < sizeof(split.words) / 4; ++k) {
    split.words[k] = lp_shuffle(sg, split.words[k], lane);
  }
  return split.total;
}

// Only the first `lanes` lanes of the work-group have a `total`. Returns, if there are any,
// the total of them all, and sets `before` in those lanes. `board` holds one total a subgroup, and
// may be used again after the next barrier.
LPK_INLINE lpk_total lpk_scan_lanes(lp_subgroup sg, const lpk_launch* launch,
                                    volatile local lpk_total* board, lpk_total total, uint lanes,
                                    lpk_prefix* before) {
  const uint lane = lp_local_id(sg);
  const uint place = lp_linear_id(sg);
  for (uint delta = 1; delta < LPK_LANES; delta *= 2) {
    const lpk_total earlier = lpk_shuffle_up(sg, total, delta);
    if (lane >= delta && place < lanes) total = lpk_combine(launch, earlier, total);
  }
  const lpk_total in_subgroup = lpk_shuffle_up(sg, total, 1);
  if (place < lanes && (lane == LPK_LANES - 1 || place == lanes - 1)) board[lp_id(sg)] = total;
  barrier(CLK_LOCAL_MEM_FENCE);  // Every subgroup's total is written before any is read.

  lpk_total all = board[0];
  lpk_prefix earlier = lpk_nothing();
  for (uint s = 1; s < LPK_SUBGROUPS; ++s) {
    if (s == lp_id(sg)) earlier = lpk_just(all);
    if (s * LPK_LANES < lanes) all = lpk_combine(launch, all, board[s]);
  }
  if (lane != 0 && place < lanes) lpk_extend(launch, &earlier, in_subgroup);
  *before = earlier;
  return all;
}
