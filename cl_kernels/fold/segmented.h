// What segmented scans and reductions share on every variant.
//
// The algorithm has defined lpk_chain, a job with the members in fold/segmented_parameters.h.
#pragma once

#include "fold/segmented_total.h"

typedef struct {
  ulong heads;  // In all the launches so far.
  lpk_total total;
} lpk_segmented_carry;

LPK_INLINE ulong lpk_heads_earlier(const lpk_launch* launch) {
  return launch->start == 0 ? 0 : ((global const lpk_segmented_carry*)launch->carry_in)->heads;
}

// The call's first item is always a head, so no operator sees the first launch's seed.
LPK_INLINE uint lpk_first_head(const lpk_launch* launch, size_t position) {
  return position == 0 && launch->start == 0;
}

// A bit for each item before the first of `heads`.
LPK_INLINE uint lpk_before_heads(uint heads) { return (heads - 1) & ~heads; }

LPK_INLINE lpk_prefix lpk_seed(const lpk_chain* job) {
  lpk_total seed = lpk_nothing().total;
  if (job->launch.start != 0)
    seed = ((global const lpk_segmented_carry*)job->launch.carry_in)->total;
  seed.heads = 0;
  return lpk_just(seed);
}

// One work-item calls this for each tile, with the total up to its end.
LPK_INLINE void lpk_hand_on(const lpk_launch* launch, uint tile, lpk_total through) {
  if (tile != launch->tiles - 1) return;
  global lpk_segmented_carry* carry = (global lpk_segmented_carry*)launch->carry_out;
  carry->heads = lpk_heads_earlier(launch) + through.heads;
  carry->total = through;
}

// What is written for the total of some of a segment's items.
LPK_INLINE lpk_output lpk_finish(const lpk_chain* job, lpk_accumulator total) {
  if (job->seeded) total = lpk_accumulate(&job->launch, lpk_accumulator_of(job->initial), total);
  return lpk_output_of(total);
}

// What an exclusive scan writes for an item, from the total of the item before.
LPK_INLINE lpk_output lpk_finish_exclusive(const lpk_chain* job, bool is_head,
                                           lpk_accumulator before) {
  return is_head ? job->initial : lpk_finish(job, before);
}
