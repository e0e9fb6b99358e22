// Inclusive and exclusive scan in one pass, on any subgroup back end.
//
// The tile is turned over in local memory, so that each lane has LPK_SHARE consecutive items. That
// number is odd wherever the table chooses it, which keeps the lanes on different banks.
#include "group/scan.h"
#include "scan/job.h"
#include "tile/look_back.h"

LPK_INLINE lpk_total lpk_recount(const lpk_scan_job* job, const lpk_group* group, uint tile) {
  const uint first = tile * LPK_TILE + lp_linear_id(group->sg) * LPK_SHARE;
  const lpk_total own = lpk_fold_serially(&job->launch, &job->input, first, LPK_SHARE);
  lpk_in_tile before;
  return lpk_scan_lanes(group->sg, &job->launch, group->subgroup_totals, own, LPK_WORK_GROUP,
                        &before);
}

LPK_DECLARE_LOOK_BACK(lpk_scan_job, lpk_seed(job), lpk_recount)

// The three steps below are each called with a constant `count` where they can be, so that they
// unroll.

LPK_INLINE void lpk_stage_tile(const lpk_scan_job* job, local lpk_total* stage, uint first,
                               uint count) {
  const uint place = get_local_id(0) % LPK_WORK_GROUP;
  const long from = (long)first + place;
  lpk_input items[LPK_SHARE];
  LPK_UNROLL for (uint k = 0; k < LPK_SHARE; ++k) {
    if (k * LPK_WORK_GROUP + place < count)
      items[k] = lpk_input_at(&job->input, from + k * LPK_WORK_GROUP);
  }
  LPK_UNROLL for (uint k = 0; k < LPK_SHARE; ++k) {
    const uint j = k * LPK_WORK_GROUP + place;
    if (j < count) stage[j] = lpk_lift(&job->launch, items[k], first + j);
  }
}

LPK_INLINE lpk_total lpk_fold_share(const lpk_scan_job* job, local const lpk_total* share,
                                    uint count) {
  lpk_total total = share[0];
  LPK_IN_ORDER for (uint k = 1; k < count; ++k) total = lpk_combine(&job->launch, total, share[k]);
  return total;
}

// An exclusive scan is seeded, so `running` is present for it. Unless the scan is monotonic, that
// has taken in `in_tile`.
LPK_INLINE void lpk_scan_share(const lpk_scan_job* job, local lpk_total* share, uint count,
                               lpk_prefix* running, const lpk_in_tile* in_tile) {
#if LPK_MONOTONIC
  lpk_total before = lpk_nest_none(&job->launch, running, in_tile);
  lpk_prefix own = lpk_nothing();
  for (uint k = 0; k < count; ++k) {
    lpk_extend(&job->launch, &own, share[k]);
    const lpk_total inclusive = lpk_nest(&job->launch, running, in_tile, own.total);
    share[k] = job->exclusive ? before : inclusive;
    before = inclusive;
  }
#else
  for (uint k = 0; k < count; ++k) {
    const lpk_total before = running->total;
    lpk_extend(&job->launch, running, share[k]);
    share[k] = job->exclusive ? before : running->total;
  }
#endif
}

LPK_KERNEL void lpk_scan(LPK_PARAMETERS(scan)) {
  LP_SUBGROUP(sg);
  local lpk_total slots[LPK_FEEDS_EXPRESSION + LPK_TILE];
  local lpk_total* const stage = slots + LPK_FEEDS_EXPRESSION;  // After the total before the tile.
  local lpk_window window;
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  local uint drawn;
  LPK_OPEN_JOB(scan);

  const uint tile = lpk_take_tile(&job.launch, &drawn);
  const uint first = tile * LPK_TILE;
  const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
  if (get_local_id(0) == 0) lpk_carry_if_empty(&job, tile);
  if (count == 0) return;
  local lpk_total* share = stage + lp_linear_id(sg) * LPK_SHARE;
  const uint in_share = lpk_items_at(&job.launch, first + lp_linear_id(sg) * LPK_SHARE, LPK_SHARE);

  if (count == LPK_TILE) {
    lpk_stage_tile(&job, stage, first, LPK_TILE);
  } else {
    lpk_stage_tile(&job, stage, first, count);
  }
  LPK_PREFETCH_TILE(&job.launch, &job.input, tile);
  barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their shares.

  lpk_total own = lpk_nothing().total;
  if (in_share == LPK_SHARE) {
    own = lpk_fold_share(&job, share, LPK_SHARE);
  } else if (in_share != 0) {
    own = lpk_fold_share(&job, share, in_share);
  }
  lpk_in_tile in_tile;
  const lpk_total total = lpk_scan_lanes(sg, &job.launch, subgroup_totals, own,
                                         lpk_divide_up(count, LPK_SHARE), &in_tile);

  const lpk_group group = {sg, &window, subgroup_totals};
  lpk_prefix inclusive;
  lpk_prefix before = lpk_link_tile(&job, &group, tile, total, false, &inclusive);
  if (get_local_id(0) == 0) {
    if (tile == job.launch.tiles - 1) lpk_write_carry(&job.launch, job.initial, &inclusive);
    if (LPK_FEEDS_EXPRESSION) slots[0] = before.total;
  }

#if !LPK_MONOTONIC
  if (in_share != 0) lpk_join(&job.launch, &before, &in_tile);
#endif
  if (in_share == LPK_SHARE) {
    lpk_scan_share(&job, share, LPK_SHARE, &before, &in_tile);
  } else if (in_share != 0) {
    lpk_scan_share(&job, share, in_share, &before, &in_tile);
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every share is scanned before the tile is written out.

  global lpk_written* scanned = job.output + first;
  LPK_STRIDED for (int j = get_local_id(0); j < (int)count; j += LPK_WORK_GROUP) {
#if LPK_FEEDS_EXPRESSION
    lpk_feed(&job, first + j, slots[j], stage[j]);
#else
    scanned[j] = lpk_output_of(stage[j]);
#endif
  }
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
