// The total of a tile, in an order that keeps a core's vector and scalar units busy.
#pragma once

#include "cpu/worker.h"
#include "fold/job.h"

#if LPK_FINDS_EXTREME

// Asks with vectors whether a block has a better item, and only then looks for it.
LPK_INLINE lpk_total lpk_fold_blocks(const lpk_job* job, size_t first, uint blocks) {
  lpk_total best = lpk_lift_at(job, first);
  for (; blocks != 0; --blocks, first += LPK_BLOCK) {
    global const lpk_input* items = job->input + first;
    lpk_prefetch_ahead(items, LPK_BLOCK * sizeof(lpk_input));
    uint better = 0;
    for (size_t k = 0; k < LPK_BLOCK; ++k) better |= lpk_beats(items[k], lpk_item_of(best));
    for (size_t k = 0; better && k < LPK_BLOCK; ++k) {
      if (lpk_beats(items[k], lpk_item_of(best))) best = lpk_lift_at(job, first + k);
    }
  }
  return best;
}

#elif LPK_COMMUTATIVE

LPK_INLINE lpk_total lpk_fold_blocks(const lpk_job* job, size_t first, uint blocks) {
  lpk_total totals[LPK_BLOCK];
  for (size_t k = 0; k < LPK_BLOCK; ++k) totals[k] = lpk_lift_at(job, first + k);
  while (--blocks != 0) {
    first += LPK_BLOCK;
    lpk_prefetch_ahead(job->input + first, LPK_BLOCK * sizeof(lpk_input));
    for (size_t k = 0; k < LPK_BLOCK; ++k) {
      totals[k] = lpk_combine(&job->launch, totals[k], lpk_lift_at(job, first + k));
    }
  }
  LPK_UNROLL for (size_t half_way = LPK_BLOCK / 2; half_way != 0; half_way /= 2) {
    for (size_t k = 0; k < half_way; ++k) {
      totals[k] = lpk_combine(&job->launch, totals[k], totals[k + half_way]);
    }
  }
  return totals[0];
}

#else

LPK_INLINE lpk_total lpk_fold_blocks(const lpk_job* job, size_t first, uint blocks) {
  // Runs are folded apart from the running total, so that the core can work on several at once.
  lpk_prefix so_far = lpk_nothing();
  for (const size_t end = first + blocks * LPK_BLOCK; first < end; first += LPK_RUN) {
    lpk_prefetch_ahead(job->input + first, sizeof(lpk_input_run));
    lpk_extend(&job->launch, &so_far, lpk_fold_serially(job, first, LPK_RUN));
  }
  return so_far.total;
}

#endif

// The tile has at least one item.
LPK_INLINE lpk_total lpk_fold_tile(const lpk_job* job, uint tile) {
  const uint size = lpk_items_at(&job->launch, tile * LPK_TILE, LPK_TILE);
  const uint rest = size % LPK_BLOCK;
  lpk_prefix all = lpk_nothing();
  if (size != rest) all = lpk_just(lpk_fold_blocks(job, tile * LPK_TILE, size / LPK_BLOCK));
  if (rest != 0) {
    lpk_extend(&job->launch, &all, lpk_fold_serially(job, tile * LPK_TILE + size - rest, rest));
  }
  return all.total;
}
