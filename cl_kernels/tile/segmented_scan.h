// A segmented scan from tile to tile, on any subgroup back end. A tile that has a head needs no
// other for its inclusive prefix, so only a long segment makes tiles wait in a chain.
#pragma once

#include "fold/segmented.h"
#include "group/segmented_scan.h"
#include "tile/look_back.h"

// For a recount, from the input. This lane's share is at `first`, and `head` is the place of its
// last head, or LPK_SHARE if it has none.
LPK_INLINE lpk_total lpk_recount_shares(const lpk_launch* launch, const lpk_input_source* input,
                                        const lpk_group* group, uint first, uint head) {
  const uint from = head % LPK_SHARE;
  const lpk_total own =
      lpk_total_of(lpk_fold_serially(launch, input, first + from, LPK_SHARE - from),
                   head < LPK_SHARE | lpk_first_head(launch, first));
  lpk_in_tile before;
  return lpk_scan_lanes(group->sg, launch, group->subgroup_totals, own, LPK_WORK_GROUP, &before);
}

// The whole work-group calls this, before any head is marked.
LPK_INLINE void lpk_clear_heads(const lpk_launch* launch, local lpk_segmented_tile* stage,
                                uint first) {
  stage->heads[get_local_id(0)] = lpk_first_head(launch, first + get_local_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);  // All are cleared before any is marked.
}

// The whole work-group calls this, when it has staged the tile's items and marked its heads.
// Returns the tile's aggregate, and sets this lane's `heads` and what the tile has before its
// share.
LPK_INLINE lpk_total lpk_reduce_staged(const lpk_launch* launch, const lpk_group* group,
                                       local lpk_segmented_tile* stage, uint count, uint* heads,
                                       lpk_in_tile* in_tile) {
  barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their shares.
  *heads = stage->heads[lp_linear_id(group->sg)];
  return lpk_fold_shares(group->sg, launch, stage, group->subgroup_totals, count, *heads,
                         LPK_MONOTONIC, in_tile);
}

// The whole work-group calls this after that, with the total `before` the tile, which it uses up.
// It writes the scan of the items in [begin, end).
LPK_INLINE void lpk_scan_staged(lp_subgroup sg, const lpk_launch* launch,
                                const lpk_scan_output* output, local lpk_segmented_tile* stage,
                                uint tile, uint heads, const lpk_in_tile* in_tile,
                                lpk_prefix* before, uint begin, uint end) {
  const uint lane = lp_linear_id(sg);
#if LPK_MONOTONIC
  // The share has been scanned on its own, which is all that its items need from its first head on.
  local lpk_accumulator* share = stage->slots + lpk_slot_of(lane * LPK_SHARE);
  const uint in_share = lpk_items_at(launch, tile * LPK_TILE + lane * LPK_SHARE, LPK_SHARE);
  const uint open = min(in_share, lpk_lowest_bit(heads));
  if (in_share != 0) share[-1] = lpk_last_of(lpk_nest_none(launch, before, in_tile));
  LPK_STRIDED for (uint k = 0; k < open; ++k) {
    share[k] = lpk_last_of(lpk_nest(launch, before, in_tile, lpk_total_of(share[k], 0)));
  }
#else
  const uint count = lpk_items_at(launch, tile * LPK_TILE, LPK_TILE);
  if (lane * LPK_SHARE < count) lpk_join(launch, before, in_tile);
  stage->slots[lpk_slot_of(lane * LPK_SHARE) - 1] = lpk_last_of(before->total);
  lpk_fold_share(launch, stage, lane, count, heads, lpk_last_of(before->total), true);
#endif
  barrier(CLK_LOCAL_MEM_FENCE);  // Every share is scanned before the tile is written out.

  global lpk_output* scanned = output->items + tile * LPK_TILE;
  LPK_STRIDED for (uint j = begin + get_local_id(0); j < end; j += LPK_WORK_GROUP) {
    local const lpk_accumulator* total = stage->slots + lpk_slot_of(j);
    scanned[j] =
        output->exclusive
            ? lpk_finish_exclusive(launch, output,
                                   lpk_heads_through(stage->heads, j) >> j % LPK_SHARE, total[-1])
            : lpk_output_of(*total);
  }
}
