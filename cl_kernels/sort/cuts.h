// Where a radix sort's buckets end. The items are divided into windows, and a cut is the extent of
// the bucket that has the last item before a window.
#pragma once

#include "sort/job.h"

// The rest of a tile is for a bucket that runs past the window's end.
#define LPK_WINDOW_ITEMS (LPK_TILE - LPK_TILE / 8)

LPK_INLINE global ulong2* lpk_cuts_of(const lpk_radix_job* job) {
  return (global ulong2*)(lpk_plan_of(job) + 1);
}

// Whether the passes leave the items in the output.
LPK_INLINE bool lpk_end_in_output(lpk_plan plan) { return plan.turns == popcount(plan.live); }

// The first position from `low` up to `high` whose ordinal is above `last`, or else `high`.
LPK_INLINE ulong lpk_first_above(const lpk_radix_job* job, global const lpk_key* keys, ulong low,
                                 ulong high, lpk_ordinal last) {
  LPK_BINARY_SEARCH(ulong, low, high, middle, LPK_ORDINAL_OF(job, keys[middle]) <= last)
  return low;
}

// A lane for each end of each cut. A beginning is looked for only in the window before.
LPK_KERNEL void lpk_find_cuts(LPK_PARAMETERS(radix)) {
  LPK_OPEN_JOB(radix);
  const lpk_plan plan = *lpk_plan_of(&job);
  const ulong whole = job.launch.whole;
  const ulong edge = get_global_id(0) / 2 * LPK_WINDOW_ITEMS;
  if (plan.left == 0 || edge >= whole + LPK_WINDOW_ITEMS) return;
  global ulong* found = (global ulong*)lpk_cuts_of(&job) + get_global_id(0);
  if (edge == 0) {
    *found = 0;
    return;
  }

  global const lpk_key* keys = LPK_OUTPUT_OR_SPARE(&job, lpk_end_in_output(plan)).keys;
  const lpk_ordinal within = ((lpk_ordinal)1 << plan.split) - 1;
  const ulong after = min(edge, whole);
  const lpk_ordinal lowest = LPK_ORDINAL_OF(&job, keys[after - 1]) & ~within;
  const bool ends = get_global_id(0) % 2 == 1;
  const ulong near = ends ? min(after + LPK_TILE, whole) : after;
  const ulong first = ends ? after : edge - LPK_WINDOW_ITEMS;
  const lpk_ordinal last = ends ? lowest + within : lowest - 1;
  const ulong position =
      ends || lowest != 0 ? lpk_first_above(&job, keys, first, near, last) : first;
  *found = position == near ? lpk_first_above(&job, keys, near, whole, last) : position;
}
