// A tile's scan in local memory, started again at each head, on any subgroup back end.
//
// The tile is turned over there, so that each lane has its share. A slot before each share keeps
// the lanes on different banks.
#pragma once

#include "fold/total.h"
#include "group/heads.h"
#include "group/scan.h"

typedef struct {
  lpk_accumulator slots[LPK_WORK_GROUP * (LPK_SHARE + 1)];
  uint heads[LPK_WORK_GROUP];
} lpk_segmented_tile;

// The slot of the tile's item `j`. The one before it is that of item `j - 1`, or a spare.
LPK_INLINE uint lpk_slot_of(uint j) { return j + j / LPK_SHARE + 1; }

// Where in a tile this lane's run of a row starts, as it is loaded.
LPK_INLINE uint lpk_run_start(uint row) {
  return (row * LPK_WORK_GROUP + (uint)get_local_id(0) % LPK_WORK_GROUP) * LPK_RUN;
}

// How many items that run has, in a tile of `count`.
LPK_INLINE uint lpk_run_size(uint row, uint count) {
  return count == LPK_TILE ? LPK_RUN : clamp((int)(count - lpk_run_start(row)), 0, LPK_RUN);
}

// Loads the tile of `count` items at `first`. With `whole`, it is a full and aligned one.
LPK_INLINE void lpk_stage_runs(const lpk_launch* launch, const lpk_input_source* input,
                               local lpk_segmented_tile* stage, uint first, uint count,
                               bool whole) {
  lpk_input_run runs[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_read_input_run(input, &runs[row], (size_t)first + lpk_run_start(row),
                       lpk_run_size(row, count), whole);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint j = lpk_run_start(row);
    local lpk_accumulator* slots = stage->slots + lpk_slot_of(j);
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      if (k < lpk_run_size(row, count))
        slots[k] = lpk_lift(launch, runs[row].items[k], first + j + k);
    }
  }
}

LPK_INLINE void lpk_stage_items(const lpk_launch* launch, const lpk_input_source* input,
                                local lpk_segmented_tile* stage, uint first, uint count) {
  if (count == LPK_TILE && lpk_input_is_aligned(input)) {
    lpk_stage_runs(launch, input, stage, first, LPK_TILE, true);
  } else {
    lpk_stage_runs(launch, input, stage, first, count, false);
  }
}

// Takes the total of `count` items, from `total` on. With `stores`, each gets the total through it.
LPK_INLINE lpk_accumulator lpk_walk_share(const lpk_launch* launch, local lpk_accumulator* items,
                                          uint count, uint heads, lpk_accumulator total,
                                          bool stores) {
  for (uint k = 0; k < count; ++k) {
    const lpk_accumulator item = items[k];
    total = heads >> k & 1 ? item : lpk_accumulate(launch, total, item);
    if (stores) items[k] = total;
  }
  return total;
}

// The same for this lane's share of a tile of `count`. A whole share unrolls.
LPK_INLINE lpk_accumulator lpk_fold_share(const lpk_launch* launch, local lpk_segmented_tile* stage,
                                          uint lane, uint count, uint heads, lpk_accumulator total,
                                          bool stores) {
  local lpk_accumulator* items = stage->slots + lpk_slot_of(lane * LPK_SHARE);
  count = sub_sat(count, lane * LPK_SHARE);
  return count >= LPK_SHARE ? lpk_walk_share(launch, items, LPK_SHARE, heads, total, stores)
                            : lpk_walk_share(launch, items, count, heads, total, stores);
}

// The whole work-group calls this for a staged tile of `count`, with this lane's `heads`. Returns
// the tile's total, and sets `before` to that of the earlier shares. With `stores`, each item gets
// the total through it of its own share's items.
LPK_INLINE lpk_total lpk_fold_shares(lp_subgroup sg, const lpk_launch* launch,
                                     local lpk_segmented_tile* stage,
                                     LPK_SHARED lpk_total* subgroup_totals, uint count, uint heads,
                                     bool stores, lpk_in_tile* before) {
  const lpk_accumulator none = lpk_last_of(lpk_nothing().total);
  const lpk_accumulator last =
      lpk_fold_share(launch, stage, lp_linear_id(sg), count, heads | 1, none, stores);
  return lpk_scan_lanes(sg, launch, subgroup_totals, lpk_total_of(last, popcount(heads)),
                        lpk_divide_up(count, LPK_SHARE), before);
}
