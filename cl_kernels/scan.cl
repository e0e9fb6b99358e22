// Inclusive and exclusive scan in one pass, on any subgroup back end.
//
// The tile is turned over in local memory, so that each lane has LPK_SHARE consecutive items. That
// number is odd wherever the table chooses it, which keeps the lanes on different banks.
#include "fold/lanes.h"

#define LPK_SHARE (LPK_ROWS * LPK_RUN)

LPK_INLINE lpk_total lpk_recount(lp_subgroup sg, const lpk_job* job,
                                 volatile local lpk_total* board, uint tile) {
  const uint first = tile * LPK_TILE + lp_linear_id(sg) * LPK_SHARE;
  lpk_prefix before;
  return lpk_scan_lanes(sg, &job->launch, board, lpk_fold_serially(job, first, LPK_SHARE),
                        LPK_WORK_GROUP, &before);
}

#include "fold/look_back.h"

// The three steps below are each called with a constant `count` where they can be, so that they
// unroll.

LPK_INLINE void lpk_stage_tile(const lpk_job* job, local lpk_total* stage, uint first, uint count) {
  const uint place = get_local_id(0) % LPK_WORK_GROUP;
  global const lpk_input* from = job->input + first + place;
  lpk_input items[LPK_SHARE];
  LPK_UNROLL for (uint k = 0; k < LPK_SHARE; ++k) {
    if (k * LPK_WORK_GROUP + place < count) items[k] = from[k * LPK_WORK_GROUP];
  }
  LPK_UNROLL for (uint k = 0; k < LPK_SHARE; ++k) {
    const uint j = k * LPK_WORK_GROUP + place;
    if (j < count) stage[j] = lpk_lift(&job->launch, items[k], first + j);
  }
}

LPK_INLINE lpk_total lpk_fold_share(const lpk_job* job, local const lpk_total* share, uint count) {
  lpk_total total = share[0];
  for (uint k = 1; k < count; ++k) total = lpk_combine(&job->launch, total, share[k]);
  return total;
}

// An exclusive scan is seeded, so `running` is present for it.
LPK_INLINE void lpk_scan_share(const lpk_job* job, local lpk_total* share, uint count,
                               lpk_prefix* running) {
  for (uint k = 0; k < count; ++k) {
    const lpk_total before = running->total;
    lpk_extend(&job->launch, running, share[k]);
    share[k] = job->exclusive ? before : running->total;
  }
}

LP_KERNEL void lpk_scan(LPK_JOB_PARAMETERS) {
  LP_SUBGROUP(sg);
  local lpk_total stage[LPK_TILE];
  local lpk_window window;
  local lpk_total board[LPK_SUBGROUPS];
  local uint drawn;
  LPK_JOB(job);

  const uint tile = lpk_take_tile(&job.launch, &drawn);
  const uint first = tile * LPK_TILE;
  const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
  if (count == 0) return;
  local lpk_total* share = stage + lp_linear_id(sg) * LPK_SHARE;
  const uint in_share = lpk_items_at(&job.launch, first + lp_linear_id(sg) * LPK_SHARE, LPK_SHARE);

  if (count == LPK_TILE) {
    lpk_stage_tile(&job, stage, first, LPK_TILE);
  } else {
    lpk_stage_tile(&job, stage, first, count);
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their shares.

  lpk_total own = lpk_nothing().total;
  if (in_share == LPK_SHARE) {
    own = lpk_fold_share(&job, share, LPK_SHARE);
  } else if (in_share != 0) {
    own = lpk_fold_share(&job, share, in_share);
  }
  lpk_prefix in_tile;
  const lpk_total total =
      lpk_scan_lanes(sg, &job.launch, board, own, lpk_divide_up(count, LPK_SHARE), &in_tile);
  if (get_local_id(0) == 0) lpk_post(&job.launch, tile, LPK_OWN_TOTAL, total);

  lpk_prefix before = lpk_look_back(sg, &job, &window, board, tile);
  if (get_local_id(0) == 0) {
    lpk_prefix through = before;
    lpk_extend(&job.launch, &through, total);
    lpk_post(&job.launch, tile, LPK_RUNNING_TOTAL, through.total);
    if (tile == job.launch.tiles - 1) lpk_hand_on(&job, &through);
  }

  if (in_share != 0) lpk_join(&job.launch, &before, &in_tile);
  if (in_share == LPK_SHARE) {
    lpk_scan_share(&job, share, LPK_SHARE, &before);
  } else if (in_share != 0) {
    lpk_scan_share(&job, share, in_share, &before);
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every share is scanned before the tile is written out.

  global lpk_output* scanned = job.output + first;
  LPK_STRIDED for (int j = get_local_id(0); j < (int)count; j += LPK_WORK_GROUP) {
    scanned[j] = lpk_output_of(stage[j]);
  }
}

#include "fold/expressions.h"
