// Finds how many items the earlier tiles keep, without relying on any other work-group to run.
//
// The work-group polls a window of tiles, nearest first, and adds up their totals as far as one
// that has a running total. A tile that stays silent is recounted from the input. Counts add up the
// same in any order, so unlike fold/look_back.h this passes over each tile once.
#pragma once

#include "select/judge.h"
#include "tile/state.h"
#include "tile/work_group.h"

// Sums `count` over the work-group, and in `before` over the earlier subgroups.
LPK_INLINE uint lpk_sum_subgroups(lp_subgroup sg, volatile local uint* board, uint count,
                                  uint* before) {
  count = lp_reduce_add(sg, count);
  if (lp_local_id(sg) == 0) board[lp_id(sg)] = count;
  barrier(CLK_LOCAL_MEM_FENCE);  // Every subgroup's count is written before any is read.
  uint sum = 0;
  LPK_UNROLL for (uint s = 0; s < LPK_SUBGROUPS; ++s) {
    if (s == lp_id(sg)) *before = sum;
    sum += board[s];
  }
  return sum;
}

LPK_INLINE uint lpk_recount(lp_subgroup sg, const lpk_job* job, volatile local uint* board,
                            uint tile) {
  uint count = 0;
  LPK_DONT_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint run = row * LPK_WORK_GROUP + lp_linear_id(sg);
    count += popcount(lpk_judge_at(job, tile * LPK_TILE + run * LPK_RUN));
  }
  uint before;
  return lpk_sum_subgroups(sg, board, count, &before);
}

// What each subgroup found in its part of the window.
typedef struct {
  uint sums[LPK_SUBGROUPS];
  uint stops[LPK_SUBGROUPS];  // Four times the place where its sum stops, plus the status there.
} lpk_window;

// The whole work-group calls this, and passes a barrier in it.
LPK_INLINE uint lpk_look_back(lp_subgroup sg, const lpk_job* job, volatile local lpk_window* window,
                              volatile local uint* board, int tile) {
  const int place = lp_linear_id(sg);
  uint rank = 0;
  for (int nearest = tile - 1;;) {
    uint total = 0;
    uint status = place < LPK_WINDOW ? LPK_RUNNING_TOTAL : LPK_OWN_TOTAL;
    if (place < LPK_WINDOW && place <= nearest) {
      status = lpk_await(&job->launch, nearest - place, &total);
    }
    const bool ends = status != LPK_OWN_TOTAL || lp_local_id(sg) == LPK_LANES - 1;
    const bool reached = lp_rank(sg, ends) == 0;
    const uint sum = lp_reduce_add(sg, reached && status != LPK_SILENT ? total : 0);
    if (reached && ends) {
      window->sums[lp_id(sg)] = sum;
      window->stops[lp_id(sg)] = 4 * place + status;
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // The window is whole before anyone reads it.

    uint stop = LPK_OWN_TOTAL;
    LPK_UNROLL for (uint s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) {
      const uint2 found = (uint2)(window->sums[s], window->stops[s]);
      rank += stop % 4 == LPK_OWN_TOTAL ? found.x : 0;
      stop = stop % 4 == LPK_OWN_TOTAL ? found.y : stop;
    }
    if (stop % 4 == LPK_RUNNING_TOTAL) return rank;

    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the window and the board before they are reused.
    nearest -= min(stop / 4 + 1, (uint)LPK_WINDOW);
    if (stop % 4 == LPK_SILENT) rank += lpk_recount(sg, job, board, nearest + 1);
  }
}
