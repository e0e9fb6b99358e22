// What segmented scans and reductions share on every variant.
#pragma once

#include "fold/prefix.h"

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

// The total before the launch.
LPK_INLINE lpk_prefix lpk_segmented_seed(const lpk_launch* launch) {
  lpk_total seed = lpk_nothing().total;
  if (launch->start != 0) seed = ((global const lpk_segmented_carry*)launch->carry_in)->total;
  seed.heads = 0;
  return lpk_just(seed);
}

// One work-item calls this for each tile, with the total up to its end.
LPK_INLINE void lpk_write_carry(const lpk_launch* launch, uint tile, lpk_total inclusive) {
  if (tile != launch->tiles - 1) return;
  global lpk_segmented_carry* carry = (global lpk_segmented_carry*)launch->carry_out;
  carry->heads = lpk_heads_earlier(launch) + inclusive.heads;
  carry->total = inclusive;
}

// What is written for the total of some of a segment's items.
LPK_INLINE lpk_output lpk_finish(const lpk_launch* launch, uint seeded, lpk_output initial,
                                 lpk_accumulator total) {
  if (seeded) total = lpk_accumulate(launch, lpk_accumulator_of(initial), total);
  return lpk_output_of(total);
}

// The same for any job that has LPK_PARAMETERS_segmented.
#define LPK_FINISH(job, total) lpk_finish(&(job)->launch, (job)->seeded, (job)->initial, total)

// Where a scan writes, and what; see fold/segmented_parameters.h.
typedef struct {
  global lpk_output* items;
  lpk_output initial;
  uint seeded;
  uint exclusive;
} lpk_scan_output;

// Initialises one from such a job.
#define LPK_SCAN_OUTPUT_OF(job)                                              \
  {                                                                          \
    .items = (job).output, .initial = (job).initial, .seeded = (job).seeded, \
    .exclusive = (job).exclusive                                             \
  }

// What an exclusive scan writes for an item, from the total of the item before.
LPK_INLINE lpk_output lpk_finish_exclusive(const lpk_launch* launch, const lpk_scan_output* output,
                                           bool is_head, lpk_accumulator before) {
  return is_head ? output->initial : lpk_finish(launch, output->seeded, output->initial, before);
}
