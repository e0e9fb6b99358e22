// A look-back for any total. It steps back until it sees an inclusive prefix, and then folds the
// later tiles onto that from left to right. Every inclusive prefix is built in that order, so a
// floating-point one has the same bits whichever was seen. See tile/look_back.h.
#pragma once

#include "group/shape.h"
#include "tile/state.h"

typedef struct {
  lpk_total totals[LPK_WINDOW];
  lp_mask inclusive[LPK_SUBGROUPS];
  lp_mask not_ready[LPK_SUBGROUPS];
#ifdef LPK_TOTAL_HAS_HEADS
  lp_mask headed[LPK_SUBGROUPS];
  uint heads[LPK_SUBGROUPS];  // In the places after the subgroup's last inclusive prefix.
#endif
} lpk_window;

typedef struct {
  lp_subgroup sg;
  LPK_SHARED lpk_window* window;
  LPK_SHARED lpk_total* subgroup_totals;  // A total for each subgroup.
} lpk_group;

typedef struct {
  lpk_prefix prefix;
  int tile;
  int first;      // The tile at the window's place 0.
  uint anchored;  // `prefix` is the total of all before `first`.
  uint done;
} lpk_search;

LPK_INLINE void lpk_start_search(lpk_search* search, int tile) {
  search->prefix = lpk_nothing();
  search->tile = tile;
  search->first = tile - LPK_WINDOW;
  search->anchored = false;
}

LPK_INLINE bool lpk_needs_seed(const lpk_search* search) {
  return search->first <= 0 && !search->anchored;
}

LPK_INLINE int lpk_tile_to_poll(const lpk_group* group, const lpk_search* search) {
  const int place = lp_linear_id(group->sg);
  return place < min(search->tile - search->first, LPK_WINDOW) ? search->first + place : -1;
}

// The last place that `masks` has, or -1.
LPK_INLINE int lpk_last_place(LPK_SHARED const lp_mask* masks) {
  int place = -1;
  LPK_UNROLL for (int s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) {
    const lp_mask lanes = masks[s];
    if (lanes != 0) place = s * LPK_LANES + (8 * sizeof(lp_mask) - 1 - clz(lanes));
  }
  return place;
}

// The first place in [begin, end) that is not ready, or `end`.
LPK_INLINE int lpk_first_not_ready(LPK_SHARED const lpk_window* window, int begin, int end) {
  lp_mask any = 0;
  LPK_UNROLL for (int s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) any |= window->not_ready[s];
  if (any == 0) return end;
  while (begin < end && !(window->not_ready[begin / LPK_LANES] >> begin % LPK_LANES & 1)) ++begin;
  return begin;
}

LPK_INLINE int lpk_fold_window(const lpk_launch* launch, const lpk_group* group, lpk_search* search,
                               uint status, lpk_total total) {
  const lp_subgroup sg = group->sg;
  LPK_SHARED lpk_window* window = group->window;
  if (status != LPK_NO_TILE) window->totals[lp_linear_id(sg)] = total;
  const lp_mask inclusive_lanes = lp_ballot(sg, status == LPK_INCLUSIVE_PREFIX);
  const lp_mask not_ready_lanes = lp_ballot(sg, status == LPK_NOT_READY);
  if (lp_local_id(sg) == 0) {
    window->inclusive[lp_id(sg)] = inclusive_lanes;
    window->not_ready[lp_id(sg)] = not_ready_lanes;
  }
#ifdef LPK_TOTAL_HAS_HEADS
  const bool counted = status == LPK_AGGREGATE && inclusive_lanes >> lp_local_id(sg) == 0;
  const lp_mask headed = lp_ballot(sg, counted && total.heads != 0);
  const uint heads = lp_reduce_add(sg, counted ? total.heads : 0);
  if (lp_local_id(sg) == 0) {
    window->headed[lp_id(sg)] = headed;
    window->heads[lp_id(sg)] = heads;
  }
#endif
  barrier(CLK_LOCAL_MEM_FENCE);  // The window is whole before anyone reads it.

  int begin = max(-search->first, 0);
  const int end = min(search->tile - search->first, LPK_WINDOW);
  const int inclusive = lpk_last_place(window->inclusive);
  if (inclusive >= 0) {
    search->prefix = lpk_just(window->totals[inclusive]);
    begin = inclusive + 1;
  }
  search->anchored |= inclusive >= 0 || search->first <= 0;

  bool stalled = false;
  if (search->anchored) {
    const int stop = lpk_first_not_ready(window, begin, end);
#ifdef LPK_TOTAL_HAS_HEADS
    // All that matters before the last head is how many heads there are.
    const int last_headed = lpk_last_place(window->headed);
    if (stop == end && last_headed >= begin) {
      uint all = search->prefix.total.heads;
      LPK_UNROLL for (int s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) {
        all += (s + 1) * LPK_LANES > inclusive ? window->heads[s] : 0;
      }
      search->prefix.total = window->totals[last_headed];
      search->prefix.total.heads = all;
      begin = last_headed + 1;
    }
#endif
    if (begin < stop) lpk_extend(launch, &search->prefix, window->totals[begin++]);
    LPK_IN_ORDER for (; begin < stop; ++begin) {
      search->prefix.total = lpk_combine(launch, search->prefix.total, window->totals[begin]);
    }
    stalled = stop < end;
    search->first += stop;
  } else {
    search->first -= LPK_WINDOW;
  }
  search->done = search->first == search->tile;
  return stalled ? search->first++ : -1;
}
