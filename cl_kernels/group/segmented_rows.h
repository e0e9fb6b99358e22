// A segmented scan of the runs that a subgroup holds in registers, row after row.
#pragma once

#include "fold/items.h"
#include "group/shuffle.h"

LPK_DECLARE_FETCH(accumulator, lpk_accumulator)

// The subgroup calls this for each row in turn, with this lane's run of `items` and its `heads`.
// Scans the run on its own. Returns the total of the subgroup's items before the run, from the last
// head on, which is arbitrary if there are none. It moves `running` on to the row's end.
LPK_INLINE lpk_accumulator lpk_scan_row(lp_subgroup sg, const lpk_launch* launch,
                                        lpk_accumulator* items, uint heads, uint row,
                                        lpk_accumulator* running) {
  lpk_accumulator total = items[0];
  LPK_UNROLL for (uint k = 1; k < LPK_RUN; ++k) {
    total = heads >> k & 1 ? items[k] : lpk_accumulate(launch, total, items[k]);
    items[k] = total;
  }

  const uint lane = lp_local_id(sg);
  const lp_mask headed = lp_ballot(sg, heads != 0) & lp_le_mask(sg);
  const uint reach = lane - (8 * sizeof(lp_mask) - 1 - clz(headed | 1));
  for (uint delta = 1; delta < LPK_LANES; delta *= 2) {
    const lpk_accumulator earlier = lpk_fetch_accumulator(sg, total, lpk_lane_below(sg, delta));
    if (delta <= reach) total = lpk_accumulate(launch, earlier, total);
  }
  if (row != 0 && headed == 0) total = lpk_accumulate(launch, *running, total);

  const lpk_accumulator below = lpk_fetch_accumulator(sg, total, lpk_lane_below(sg, 1));
  const lpk_accumulator before = lane == 0 ? *running : below;
  *running = lpk_fetch_accumulator(sg, total, LPK_LANES - 1);
  return before;
}
