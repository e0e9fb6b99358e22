// A look-back for counts, which add up the same in any order. So it passes over each tile once,
// nearest first, as far as one that has an inclusive prefix. See tile/look_back.h.
#pragma once

#include "group/shape.h"
#include "tile/state.h"

// What each subgroup found in its part of the window.
typedef struct {
  uint sums[LPK_SUBGROUPS];
  uint stops[LPK_SUBGROUPS];  // Four times the place where its sum stops, plus the status there.
} lpk_window;

typedef struct {
  lp_subgroup sg;
  LPK_SHARED lpk_window* window;
  LPK_SHARED uint* subgroup_totals;  // A count for each subgroup.
} lpk_group;

typedef struct {
  lpk_prefix prefix;
  int nearest;  // The nearest tile that `prefix` lacks.
  uint done;
} lpk_search;

LPK_INLINE void lpk_start_search(lpk_search* search, int tile) {
  search->prefix = lpk_just(0);
  search->nearest = tile - 1;
}

LPK_INLINE bool lpk_needs_seed(const lpk_search* search) { return false; }

LPK_INLINE int lpk_tile_to_poll(const lpk_group* group, const lpk_search* search) {
  const int place = lp_linear_id(group->sg);
  return place < LPK_WINDOW ? search->nearest - place : -1;
}

LPK_INLINE int lpk_fold_window(const lpk_launch* launch, const lpk_group* group, lpk_search* search,
                               uint status, uint total) {
  const lp_subgroup sg = group->sg;
  const uint place = lp_linear_id(sg);
  // Before the first tile, the inclusive prefix is 0.
  if (status == LPK_NO_TILE) status = place < LPK_WINDOW ? LPK_INCLUSIVE_PREFIX : LPK_AGGREGATE;
  const bool ends = status != LPK_AGGREGATE || lp_local_id(sg) == LPK_LANES - 1;
  const bool reached = lp_rank(sg, ends) == 0;
  const uint sum = lp_reduce_add(sg, reached && status != LPK_NOT_READY ? total : 0);
  if (reached && ends) {
    group->window->sums[lp_id(sg)] = sum;
    group->window->stops[lp_id(sg)] = 4 * place + status;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The window is whole before anyone reads it.

  uint stop = LPK_AGGREGATE;
  LPK_UNROLL for (uint s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) {
    const uint2 found = (uint2)(group->window->sums[s], group->window->stops[s]);
    search->prefix.total += stop % 4 == LPK_AGGREGATE ? found.x : 0;
    stop = stop % 4 == LPK_AGGREGATE ? found.y : stop;
  }
  search->done = stop % 4 == LPK_INCLUSIVE_PREFIX;
  search->nearest -= min(stop / 4 + 1, (uint)LPK_WINDOW);
  return stop % 4 == LPK_NOT_READY ? search->nearest + 1 : -1;
}
