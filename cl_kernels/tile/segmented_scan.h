// A segmented scan from tile to tile, on any subgroup back end. A tile that has a head needs no
// other for its running total, so only a long segment makes a chain.
//
// The algorithm has defined lpk_chain as for fold/segmented.h, and defines lpk_last_head.
#pragma once

#include "fold/segmented.h"
#include "group/segmented_scan.h"
#include "tile/in_order.h"

// For a recount: the place of the last head in the share at `position`, or LPK_SHARE if it has
// none.
LPK_INLINE uint lpk_last_head(const lpk_chain* job, uint position);

LPK_INLINE lpk_total lpk_recount(const lpk_chain* job, const lpk_team* team, uint tile) {
  const uint first = tile * LPK_TILE + lp_linear_id(team->sg) * LPK_SHARE;
  const uint head = lpk_last_head(job, first);
  const uint from = head % LPK_SHARE;
  const lpk_total own =
      lpk_total_of(lpk_fold_serially(&job->launch, &job->input, first + from, LPK_SHARE - from),
                   head < LPK_SHARE | lpk_first_head(&job->launch, first));
  lpk_in_tile before;
  return lpk_scan_lanes(team->sg, &job->launch, team->board, own, LPK_WORK_GROUP, &before);
}

// The whole work-group calls this, before any head is marked.
LPK_INLINE void lpk_clear_heads(const lpk_launch* launch, local lpk_segmented_tile* stage,
                                uint first) {
  stage->heads[get_local_id(0)] = lpk_first_head(launch, first + get_local_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);  // All are cleared before any is marked.
}

// The whole work-group calls this, when it has staged the tile's items and marked its heads. It
// writes the scan of the items in [begin, end).
LPK_INLINE void lpk_scan_segments(const lpk_chain* job, const lpk_team* team,
                                  local lpk_segmented_tile* stage, uint tile, uint begin,
                                  uint end) {
  const lpk_launch* launch = &job->launch;
  const uint lane = lp_linear_id(team->sg);
  const uint count = lpk_items_at(launch, tile * LPK_TILE, LPK_TILE);
  barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their shares.

  const uint heads = stage->heads[lane];
  lpk_in_tile in_tile;
  const lpk_total own =
      lpk_fold_shares(team->sg, launch, stage, team->board, count, heads, LPK_MONOTONIC, &in_tile);
  lpk_prefix through;
  lpk_prefix before = lpk_link_tile(job, team, tile, own, own.heads != 0, &through);
  if (get_local_id(0) == 0) lpk_hand_on(launch, tile, through.total);

#if LPK_MONOTONIC
  // The share has been scanned on its own, which is all that its items need from its first head on.
  local lpk_accumulator* share = stage->slots + lpk_slot_of(lane * LPK_SHARE);
  const uint in_share = lpk_items_at(launch, tile * LPK_TILE + lane * LPK_SHARE, LPK_SHARE);
  const uint open = min(in_share, lpk_lowest_bit(heads));
  if (in_share != 0) share[-1] = lpk_last_of(lpk_nest_none(launch, &before, &in_tile));
  LPK_STRIDED for (uint k = 0; k < open; ++k) {
    share[k] = lpk_last_of(lpk_nest(launch, &before, &in_tile, lpk_total_of(share[k], 0)));
  }
#else
  if (lane * LPK_SHARE < count) lpk_join(launch, &before, &in_tile);
  stage->slots[lpk_slot_of(lane * LPK_SHARE) - 1] = lpk_last_of(before.total);
  lpk_fold_share(launch, stage, lane, count, heads, lpk_last_of(before.total), true);
#endif
  barrier(CLK_LOCAL_MEM_FENCE);  // Every share is scanned before the tile is written out.

  global lpk_output* output = job->output + tile * LPK_TILE;
  LPK_STRIDED for (uint j = begin + get_local_id(0); j < end; j += LPK_WORK_GROUP) {
    local const lpk_accumulator* total = stage->slots + lpk_slot_of(j);
    output[j] = job->exclusive
                    ? lpk_finish_exclusive(job, lpk_heads_through(stage->heads, j) >> j % LPK_SHARE,
                                           total[-1])
                    : lpk_output_of(*total);
  }
}
