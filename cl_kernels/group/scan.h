// Scanning one total from each lane of a work-group, in a fixed order.
#pragma once

#include "fold/prefix.h"
#include "group/shuffle.h"

LPK_DECLARE_FETCH(total, lpk_total)

// The first `subgroups` have each written their total to `subgroup_totals`. Returns, if there are
// any, the total of them all, and sets `before` in those subgroups.
LPK_INLINE lpk_total lpk_scan_subgroups(lp_subgroup sg, const lpk_launch* launch,
                                        LPK_SHARED lpk_total* subgroup_totals, uint subgroups,
                                        lpk_prefix* before) {
  barrier(CLK_LOCAL_MEM_FENCE);  // Every subgroup's total is written before any is read.
  lpk_total all = subgroup_totals[0];
  *before = lpk_nothing();
  for (uint s = 1; s < LPK_SUBGROUPS; ++s) {
    if (s == lp_id(sg)) *before = lpk_just(all);
    if (s < subgroups) all = lpk_combine(launch, all, subgroup_totals[s]);
  }
  return all;
}

#if LPK_MONOTONIC

// What a tile has before a lane. Its parts stay apart, since each item must take them one by one.
typedef struct {
  lpk_prefix subgroups;
  lpk_prefix lanes;  // Of the lane's own subgroup.
} lpk_in_tile;

// As below, but from left to right: a tree would round each lane's total another way.
LPK_INLINE lpk_total lpk_scan_lanes(lp_subgroup sg, const lpk_launch* launch,
                                    LPK_SHARED lpk_total* subgroup_totals, lpk_total total,
                                    uint lanes, lpk_in_tile* before) {
  const uint lane = lp_local_id(sg);
  const uint place = lp_linear_id(sg);
  before->lanes.total = lpk_fetch_total(sg, total, 0);
  before->lanes.present = lane != 0;
  for (uint from = 1; from + 1 < LPK_LANES; ++from) {
    const lpk_total next = lpk_fetch_total(sg, total, from);
    if (from < lane && place < lanes)
      before->lanes.total = lpk_combine(launch, before->lanes.total, next);
  }
  if (place < lanes && (lane == LPK_LANES - 1 || place == lanes - 1))
    subgroup_totals[lp_id(sg)] = lpk_after(launch, &before->lanes, total);
  return lpk_scan_subgroups(sg, launch, subgroup_totals, lpk_divide_up(lanes, LPK_LANES),
                            &before->subgroups);
}

// The total through an item, from the `own` total of the lane's items through it.
LPK_INLINE lpk_total lpk_nest(const lpk_launch* launch, const lpk_prefix* tiles,
                              const lpk_in_tile* in_tile, lpk_total own) {
  const lpk_total in_subgroup = lpk_after(launch, &in_tile->lanes, own);
  return lpk_after(launch, tiles, lpk_after(launch, &in_tile->subgroups, in_subgroup));
}

// What lpk_nest gives for the last item before the lane's, or anything if there is none.
LPK_INLINE lpk_total lpk_nest_none(const lpk_launch* launch, const lpk_prefix* tiles,
                                   const lpk_in_tile* in_tile) {
  lpk_total total = in_tile->subgroups.total;
  if (in_tile->lanes.present) {
    total = lpk_after(launch, &in_tile->subgroups, in_tile->lanes.total);
  } else if (!in_tile->subgroups.present) {
    return tiles->total;
  }
  return lpk_after(launch, tiles, total);
}

#else

typedef lpk_prefix lpk_in_tile;

// Only the first `lanes` lanes of the work-group have a `total`. Returns, if there are any,
// the total of them all, and sets `before` in those lanes. `subgroup_totals` holds one total a
// subgroup, and may be used again after the next barrier.
LPK_INLINE lpk_total lpk_scan_lanes(lp_subgroup sg, const lpk_launch* launch,
                                    LPK_SHARED lpk_total* subgroup_totals, lpk_total total,
                                    uint lanes, lpk_in_tile* before) {
  const uint lane = lp_local_id(sg);
  const uint place = lp_linear_id(sg);
  for (uint delta = 1; delta < LPK_LANES; delta *= 2) {
    const lpk_total earlier = lpk_fetch_total(sg, total, lpk_lane_below(sg, delta));
    if (lane >= delta && place < lanes) total = lpk_combine(launch, earlier, total);
  }
  const lpk_total in_subgroup = lpk_fetch_total(sg, total, lpk_lane_below(sg, 1));
  if (place < lanes && (lane == LPK_LANES - 1 || place == lanes - 1))
    subgroup_totals[lp_id(sg)] = total;
  lpk_prefix earlier;
  const lpk_total all =
      lpk_scan_subgroups(sg, launch, subgroup_totals, lpk_divide_up(lanes, LPK_LANES), &earlier);
  if (lane != 0 && place < lanes) lpk_extend(launch, &earlier, in_subgroup);
  *before = earlier;
  return all;
}

#endif
