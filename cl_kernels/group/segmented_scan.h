// A tile's scan in local memory, started again at each head, on any subgroup back end.
//
// The tile is turned over there, so that each lane has LPK_SHARE consecutive items, at most 32. A
// slot before each share keeps the lanes on different banks, and gets the total before the share.
//
// The algorithm has defined lpk_chain as for fold/segmented.h, and defines lpk_heads_at.
#pragma once

#include "fold/segmented.h"
#include "group/scan.h"
#include "tile/in_order.h"

typedef struct {
  lpk_accumulator slots[LPK_WORK_GROUP * (LPK_SHARE + 1)];
  uint heads[LPK_WORK_GROUP];  // A bit for each item of a share.
} lpk_segmented_tile;

// For a recount: a bit for each head in the share at `position`. If heads are not counted, the last
// is enough.
LPK_INLINE uint lpk_heads_at(const lpk_chain* job, uint position);

// Where in a tile this lane's run of a row starts, as it is loaded.
LPK_INLINE uint lpk_run_start(uint row) {
  return (row * LPK_WORK_GROUP + (uint)get_local_id(0) % LPK_WORK_GROUP) * LPK_RUN;
}

// How many items that run has, in a tile of `count`.
LPK_INLINE uint lpk_run_size(uint row, uint count) {
  return count == LPK_TILE ? LPK_RUN : clamp((int)(count - lpk_run_start(row)), 0, LPK_RUN);
}

// The whole work-group calls this, before any head is marked.
LPK_INLINE void lpk_clear_heads(const lpk_launch* launch, local lpk_segmented_tile* stage,
                                uint first) {
  stage->heads[get_local_id(0)] = lpk_first_head(launch, first + get_local_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);  // All are cleared before any is marked.
}

// `heads` has a bit for each item from `j` on, within one share.
LPK_INLINE void lpk_mark_heads(local lpk_segmented_tile* stage, uint j, uint heads) {
  if (heads != 0) atomic_or(&stage->heads[j / LPK_SHARE], heads << j % LPK_SHARE);
}

// Loads the tile of `count` items at `first`. With `whole`, it is a full and aligned one.
LPK_INLINE void lpk_stage_items(const lpk_chain* job, local lpk_segmented_tile* stage, uint first,
                                uint count, bool whole) {
  lpk_input_run runs[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_read_input_run(&job->input, &runs[row], (size_t)first + lpk_run_start(row),
                       lpk_run_size(row, count), whole);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint j = lpk_run_start(row);
    local lpk_accumulator* slots = stage->slots + j + j / LPK_SHARE + 1;
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      if (k < lpk_run_size(row, count))
        slots[k] = lpk_lift(&job->launch, runs[row].items[k], first + j + k);
    }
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

// The same, with a constant `count` where it can be, so that it unrolls.
LPK_INLINE lpk_accumulator lpk_fold_share(const lpk_launch* launch, local lpk_accumulator* items,
                                          uint count, uint heads, lpk_accumulator total,
                                          bool stores) {
  return count == LPK_SHARE ? lpk_walk_share(launch, items, LPK_SHARE, heads, total, stores)
                            : lpk_walk_share(launch, items, count, heads, total, stores);
}

LPK_INLINE lpk_total lpk_recount(const lpk_chain* job, const lpk_team* team, uint tile) {
  const uint first = tile * LPK_TILE + lp_linear_id(team->sg) * LPK_SHARE;
  const uint heads = lpk_heads_at(job, first) | lpk_first_head(&job->launch, first);
  const uint from = 31 - clz(heads | 1);
  const lpk_accumulator last =
      lpk_fold_serially(&job->launch, &job->input, first + from, LPK_SHARE - from);
  lpk_prefix before;
  return lpk_scan_lanes(team->sg, &job->launch, team->board, lpk_total_of(last, popcount(heads)),
                        LPK_WORK_GROUP, &before);
}

// The whole work-group calls this, when it has staged the tile's items and marked its heads. With
// `counts`, it sets `ranks` to the heads that this launch has before each share, and returns those
// up to the tile's end.
LPK_INLINE uint lpk_scan_segments(const lpk_chain* job, const lpk_team* team,
                                  local lpk_segmented_tile* stage, uint tile, bool counts,
                                  local uint* ranks) {
  const lpk_launch* launch = &job->launch;
  const uint lane = lp_linear_id(team->sg);
  const uint count = lpk_items_at(launch, tile * LPK_TILE, LPK_TILE);
  const uint in_share = lpk_items_at(launch, tile * LPK_TILE + lane * LPK_SHARE, LPK_SHARE);
  local lpk_accumulator* share = stage->slots + lane * (LPK_SHARE + 1) + 1;
  barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their shares.

  const uint heads = stage->heads[lane];
  const lpk_accumulator none = lpk_last_of(lpk_nothing().total);
  const lpk_accumulator last = lpk_fold_share(launch, share, in_share, heads | 1, none, false);
  lpk_prefix in_tile;
  const lpk_total own =
      lpk_scan_lanes(team->sg, launch, team->board, lpk_total_of(last, popcount(heads)),
                     lpk_divide_up(count, LPK_SHARE), &in_tile);

  lpk_prefix through;
  lpk_prefix before = lpk_link_tile(job, team, tile, own, !counts && own.heads != 0, &through);
  if (get_local_id(0) == 0) lpk_hand_on(launch, tile, through.total);

  if (in_share != 0) lpk_join(launch, &before, &in_tile);
  if (counts) ranks[lane] = before.total.heads;
  share[-1] = lpk_last_of(before.total);
  lpk_fold_share(launch, share, in_share, heads, lpk_last_of(before.total), true);
  barrier(CLK_LOCAL_MEM_FENCE);  // Every share is scanned before any total is read.
  return through.total.heads;
}

// After lpk_scan_segments: the totals of the segments of the tile's items `j - 1` and `j`, as far as
// those items.
LPK_INLINE lpk_accumulator lpk_total_before(local const lpk_segmented_tile* stage, uint j) {
  return stage->slots[j + j / LPK_SHARE];
}
LPK_INLINE lpk_accumulator lpk_total_through(local const lpk_segmented_tile* stage, uint j) {
  return stage->slots[j + j / LPK_SHARE + 1];
}

// Writes the scan of the items in [begin, end) of the tile at `first`.
LPK_INLINE void lpk_write_scan(const lpk_chain* job, local const lpk_segmented_tile* stage,
                               uint first, uint begin, uint end) {
  global lpk_output* output = job->output + first;
  LPK_STRIDED for (uint j = begin + get_local_id(0); j < end; j += LPK_WORK_GROUP) {
    output[j] = job->exclusive
                    ? lpk_finish_exclusive(job, stage->heads[j / LPK_SHARE] >> j % LPK_SHARE & 1,
                                           lpk_total_before(stage, j))
                    : lpk_output_of(lpk_total_through(stage, j));
  }
}
