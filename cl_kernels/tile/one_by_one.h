// tile/in_order.h for a single work-item, whose window is one tile. See tile/look_back.h.
#pragma once

#include "tile/state.h"

typedef void lpk_group;

typedef struct {
  lpk_prefix prefix;
  int tile;
  int next;
  uint anchored;  // `prefix` is the total of all before `next`.
  uint done;
} lpk_search;

LPK_INLINE void lpk_start_search(lpk_search* search, int tile) {
  search->prefix = lpk_nothing();
  search->tile = tile;
  search->next = tile - 1;
  search->anchored = false;
}

LPK_INLINE bool lpk_needs_seed(const lpk_search* search) { return search->next < 0; }

LPK_INLINE int lpk_tile_to_poll(const lpk_group* group, const lpk_search* search) {
  return search->next < search->tile ? search->next : -1;
}

LPK_INLINE int lpk_fold_window(const lpk_launch* launch, const lpk_group* group, lpk_search* search,
                               uint status, lpk_total total) {
  if (status == LPK_INCLUSIVE_PREFIX) search->prefix = lpk_just(total);
  if (status == LPK_AGGREGATE && search->anchored) lpk_extend(launch, &search->prefix, total);
  search->anchored |= search->next < 0 || status == LPK_INCLUSIVE_PREFIX;
  const int late = status == LPK_NOT_READY && search->anchored ? search->next : -1;
  search->next += search->anchored ? 1 : -1;
  search->done = search->next >= search->tile && late < 0;
  return late;
}
