// tile/in_order.h for a single work-item, whose window is one tile. See tile/look_back.h.
#pragma once

#include "tile/state.h"

typedef void lpk_team;

typedef struct {
  lpk_prefix prefix;
  int tile;
  int next;
  uint anchored;  // `prefix` is the total of all before `next`.
  uint done;
} lpk_search;

LPK_INLINE lpk_prefix lpk_seed(const lpk_chain* job);

LPK_INLINE void lpk_start_search(lpk_search* search, int tile) {
  search->prefix = lpk_nothing();
  search->tile = tile;
  search->next = tile - 1;
  search->anchored = false;
}

LPK_INLINE int lpk_tile_to_poll(const lpk_team* team, const lpk_search* search) {
  return search->next < search->tile ? search->next : -1;
}

LPK_INLINE int lpk_fold_window(const lpk_chain* job, const lpk_team* team, lpk_search* search,
                               uint status, lpk_total total) {
  if (search->next < 0) search->prefix = lpk_seed(job);
  if (status == LPK_RUNNING_TOTAL) search->prefix = lpk_just(total);
  if (status == LPK_OWN_TOTAL && search->anchored) lpk_extend(&job->launch, &search->prefix, total);
  search->anchored |= search->next < 0 || status == LPK_RUNNING_TOTAL;
  const int silent = status == LPK_SILENT && search->anchored ? search->next : -1;
  search->next += search->anchored ? 1 : -1;
  search->done = search->next >= search->tile && silent < 0;
  return silent;
}

#include "tile/look_back.h"
