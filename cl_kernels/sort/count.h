// The two kernels before a radix sort's passes, which find where each bin of each digit starts.
// Their launch has all the items.
#pragma once

#include "sort/job.h"

// Two digits' counters share a word, as halves. NVIDIA's local memory then has room for copies of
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
      lpk_count_digits_of(copy, lpk_ordinal_of(job, job->keys[k]));
    }
    return;
  }
  lpk_ordinal ordinals[LPK_AT_ONCE];
  LPK_UNROLL for (uint k = 0; k < LPK_AT_ONCE; ++k) ordinals[k] =
      lpk_ordinal_of(job, (job->keys + own)[k * LPK_WORK_GROUP]);
  LPK_UNROLL for (uint k = 0; k < LPK_AT_ONCE; ++k) lpk_count_digits_of(copy, ordinals[k]);
}

// Each work-group writes a row of `counts`. They also clear the posts.
LPK_KERNEL void lpk_count_digits(LPK_PARAMETERS(radix)) {
  local uint counters[LPK_PAIRS * LPK_BINS * LPK_COPIES];
  LPK_JOB(radix, job);
  const uint place = get_local_id(0);
  LPK_STRIDED for (size_t k = get_global_id(0); k < job.post_count; k += get_global_size(0))
      job.posts[k] = 0;

  global uint* row = job.counts + get_group_id(0) * LPK_DIGITS * LPK_BINS;
  const ulong step = (ulong)job.count_rows * LPK_BATCH;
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
      global uint* low = row + k / LPK_BINS * LPK_BINS + k;
      uint2 sums = first < step ? (uint2)0 : (uint2)(low[0], low[LPK_BINS]);
      for (uint copy = 0; copy < LPK_COPIES; ++copy) {
        const uint both = counters[k * LPK_COPIES + (place / 2 + copy) % LPK_COPIES];
        sums += (uint2)(both & 0xffff, both >> 16);
      }
      low[0] = sums.x;
      low[LPK_BINS] = sums.y;
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // They are read before they are cleared again.
    first += LPK_BATCHES * step;
  } while (first < job.launch.whole);
}

// A work-group for each digit.
LPK_KERNEL void lpk_find_starts(LPK_PARAMETERS(radix)) {
  local ulong totals[LPK_BINS];
  LPK_JOB(radix, job);
  const uint digit = get_group_id(0);
  LPK_STRIDED for (uint bin = get_local_id(0); bin < LPK_BINS; bin += LPK_WORK_GROUP) {
    global const uint* column = job.counts + digit * LPK_BINS + bin;
    ulong total = 0;
    LPK_STRIDED _Pragma("unroll 8") for (size_t row = 0; row < job.count_rows; ++row) total +=
        column[row * LPK_DIGITS * LPK_BINS];
    totals[bin] = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every total is written before any is read.

  LPK_STRIDED for (uint bin = get_local_id(0); bin < LPK_BINS; bin += LPK_WORK_GROUP) {
    ulong start = 0;
    bool varies = totals[bin] != job.launch.whole;
    for (uint earlier = 0; earlier < bin; ++earlier) {
      start += totals[earlier];
      varies &= totals[earlier] != job.launch.whole;
    }
    job.starts[digit * LPK_BINS + bin] = start;
    if (bin == LPK_BINS - 1) lpk_digits_that_vary(&job)[digit] = varies;
  }
}
