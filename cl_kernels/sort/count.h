// The read before a radix sort's passes, which counts each bin of each digit. Its launch has all
// the items.
#pragma once

#include "sort/plan.h"

// Two digits' counters share a word, as halves. NVIDIA's local memory then has space for copies of
// each, which keep a subgroup's lanes on different banks.
#define LPK_PAIRS (LPK_DIGITS / 2)
#define LPK_COPIES (LPK_PTX_SM == 0 ? 1 : LPK_PAIRS == 4 ? 8 : 16)
// Items that a lane loads at once, and how often it can before a half may be full.
#define LPK_AT_ONCE (LPK_WORK_GROUP > 2048 ? 1 : LPK_SHARE < 16 ? LPK_SHARE : 16)
#define LPK_BATCH (LPK_AT_ONCE * LPK_WORK_GROUP)
#define LPK_BATCHES (0xffff / LPK_AT_ONCE / (LPK_WORK_GROUP / LPK_COPIES + 1))

LPK_INLINE void lpk_count_digits_of(local uint* copy, lpk_ordinal ordinal) {
  LPK_UNROLL for (uint digit = 0; digit < LPK_DIGITS; ++digit) {
    atomic_add(copy + (digit / 2 * LPK_BINS + lpk_digit_of(ordinal, digit)) * LPK_COPIES,
               1u << digit % 2 * 16);
  }
}

// Counts this lane's part of the batch that starts at `first`, which exists.
LPK_INLINE void lpk_count_batch(const lpk_radix_job* job, local uint* copy, ulong first) {
  const ulong own = first + get_local_id(0);
  if (first + LPK_BATCH > job->launch.whole) {
    LPK_STRIDED LPK_DONT_UNROLL for (ulong k = own; k < job->launch.whole; k += LPK_WORK_GROUP) {
      lpk_count_digits_of(copy, LPK_ORDINAL_OF(job, job->keys[k]));
    }
    return;
  }
  lpk_ordinal ordinals[LPK_AT_ONCE];
  LPK_UNROLL for (uint k = 0; k < LPK_AT_ONCE; ++k) ordinals[k] =
      LPK_ORDINAL_OF(job, (job->keys + own)[k * LPK_WORK_GROUP]);
  LPK_UNROLL for (uint k = 0; k < LPK_AT_ONCE; ++k) lpk_count_digits_of(copy, ordinals[k]);
}

// Adds to `bin`, and to the same bin of the next digit.
LPK_INLINE void lpk_add_to_counts(const lpk_radix_job* job, uint bin, uint2 more) {
  global uint* low = job->counts + bin;
  global uint* high = low + LPK_DIGITS * LPK_BINS;
  if (job->launch.whole >> 32 == 0) {  // Nothing carries, so no lane need wait for an answer.
    atomic_add(low, more.x);
    atomic_add(low + LPK_BINS, more.y);
    return;
  }
  if (atomic_add(low, more.x) > ~more.x) atomic_inc(high);
  if (atomic_add(low + LPK_BINS, more.y) > ~more.y) atomic_inc(high + LPK_BINS);
}

// It also clears the tile states. Where there is a fence, the last work-group to finish makes the
// plan.
LPK_KERNEL void lpk_count_digits(LPK_PARAMETERS(radix)) {
  local uint counters[LPK_PAIRS * LPK_BINS * LPK_COPIES + 1];
  LPK_OPEN_JOB(radix);
  const uint place = get_local_id(0);
  LPK_STRIDED for (size_t k = get_global_id(0); k < job.state_count; k += get_global_size(0))
      job.states[k] = 0;

  const ulong step = (ulong)get_num_groups(0) * LPK_BATCH;
  ulong first = get_group_id(0) * LPK_BATCH;
  do {
    LPK_STRIDED for (uint k = place; k < LPK_PAIRS * LPK_BINS * LPK_COPIES; k += LPK_WORK_GROUP)
        counters[k] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // The counters are cleared before any is used.
    const ulong end = min(first + LPK_BATCHES * step, job.launch.whole);
    LPK_STRIDED for (ulong at = first; at < end; at += step)
        lpk_count_batch(&job, counters + place % LPK_COPIES, at);
    barrier(CLK_LOCAL_MEM_FENCE);  // Everything is counted before the counters are read.

    LPK_STRIDED for (uint k = place; k < LPK_PAIRS * LPK_BINS; k += LPK_WORK_GROUP) {
      uint2 sums = 0;
      for (uint copy = 0; copy < LPK_COPIES; ++copy) {
        const uint both = counters[k * LPK_COPIES + (place / 2 + copy) % LPK_COPIES];
        sums += (uint2)(both & 0xffff, both >> 16);
      }
      lpk_add_to_counts(&job, k / LPK_BINS * LPK_BINS + k, sums);
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // They are read before they are cleared again.
    first += LPK_BATCHES * step;
  } while (first < job.launch.whole);

#if LPK_PTX_SM
  if (place == 0) {
    lpk_fence();
    counters[0] = lpk_draw_ticket(&job.launch, get_num_groups(0));
    lpk_fence();
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The ticket is written before anyone reads it.
  LP_SUBGROUP(sg);
  local ulong fullest[LPK_DIGITS];
  if (counters[0] == get_num_groups(0) - 1)
    lpk_make_plan(sg, &job, fullest, counters, LPK_PAIRS * LPK_BINS * LPK_COPIES);
#endif
  lpk_end_checks(job.launch.bound);
}
