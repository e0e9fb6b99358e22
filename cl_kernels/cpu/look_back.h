// fold/look_back.h for a single work-item: the same order of folding, one tile at a time.
//
// The algorithm has defined lpk_job, lpk_seed(job) and lpk_recount(job, tile).
#pragma once

#include "tile/state.h"

// Posts the tile's own total, and then its running total. Returns the total before it.
LPK_INLINE lpk_prefix lpk_look_back(const lpk_job* job, uint tile, lpk_total own) {
  const lpk_launch* launch = &job->launch;
  lpk_post(launch, tile, LPK_OWN_TOTAL, own);

  lpk_total total;
  uint next = tile;
  while (next > 0 && lpk_poll(launch, next - 1, &total) != LPK_RUNNING_TOTAL) --next;
  lpk_prefix prefix = next > 0 ? lpk_just(total) : lpk_seed(job);
  for (; next < tile; ++next) {
    const uint status = lpk_await(launch, next, &total);
    if (status == LPK_SILENT) total = lpk_recount(job, next);
    if (status == LPK_RUNNING_TOTAL) prefix = lpk_nothing();
    lpk_extend(launch, &prefix, total);
  }

  lpk_prefix through = prefix;
  lpk_extend(launch, &through, own);
  lpk_post(launch, tile, LPK_RUNNING_TOTAL, through.total);
  return prefix;
}
