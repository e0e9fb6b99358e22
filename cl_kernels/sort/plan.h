// From the counts of a radix sort's digits to where each bin starts, and to which passes run.
#pragma once

#include "arch/state_word.h"
#include "group/shape.h"
#include "sort/atomics.h"
#include "sort/sample.h"

#define LPK_BINS_A_LANE ((LPK_BINS + LPK_LANES - 1) / LPK_LANES)

LPK_INLINE ulong lpk_count_in(const lpk_radix_job* job, uint bin) {
  return upsample(lpk_read_word(job->counts + LPK_DIGITS * LPK_BINS + bin),
                  lpk_read_word(job->counts + bin));
}

// The whole subgroup calls this. It also clears the digit's counts, and returns the highest.
LPK_INLINE ulong lpk_find_starts(lp_subgroup sg, const lpk_radix_job* job, uint digit) {
  const uint first = digit * LPK_BINS + lp_local_id(sg) * LPK_BINS_A_LANE;
  const uint end = min(digit + 1, LPK_DIGITS) * LPK_BINS;
  ulong counts[LPK_BINS_A_LANE];
  ulong sum = 0;
  ulong highest = 0;
  for (uint k = 0; k < LPK_BINS_A_LANE; ++k)
    counts[k] = first + k < end ? lpk_count_in(job, first + k) : 0;
  for (uint k = 0; k < LPK_BINS_A_LANE; ++k) {
    sum += counts[k];
    highest = max(highest, counts[k]);
  }
  ulong start = lp_scan_exclusive_add(sg, sum);
  for (uint k = 0; k < LPK_BINS_A_LANE; ++k) {
    if (first + k >= end) continue;
    job->starts[first + k] = start;
    job->counts[first + k] = job->counts[LPK_DIGITS * LPK_BINS + first + k] = 0;
    start += counts[k];
  }
  return lp_reduce_max(sg, highest);
}

// The digits below this one are left to pieces.cl, since its buckets will fit a piece if digits are
// independent. They need not be, so its bins must also be level: a value or a range that many items
// share would raise one, and no bucket is larger than a bin.
LPK_INLINE uint lpk_lowest_pass(const lpk_radix_job* job, LPK_SHARED const ulong* fullest) {
  const float items = job->launch.whole;
  const float mean = items / LPK_BINS;
  const float level = mean + 5 * native_sqrt(mean) + job->piece;
  float bucket = items;
  for (uint digit = LPK_DIGITS - 1; digit >= 2; --digit) {
    bucket *= native_divide((float)fullest[digit], items);
    if (bucket + 3 * native_sqrt(bucket) < job->piece && fullest[digit] < level) return digit;
  }
  return 0;
}

// The whole work-group calls this. `fullest` has space for a count of each digit. `table` is for
// atomics.h and sample.h.
LPK_INLINE void lpk_make_plan(lp_subgroup sg, const lpk_radix_job* job, LPK_SHARED ulong* fullest,
                              LPK_SHARED uint* table, uint words) {
  LPK_DONT_UNROLL for (uint first = 0; first < LPK_DIGITS; first += LPK_SUBGROUPS) {
    const uint digit = first + lp_id(sg);
    const ulong highest = lpk_find_starts(sg, job, digit);
    if (digit < LPK_DIGITS && lp_local_id(sg) == 0) fullest[digit] = highest;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every digit's is written before any is read.

  uint varying = 0;
  for (uint digit = 0; digit < LPK_DIGITS; ++digit)
    varying |= (uint)(fullest[digit] != job->launch.whole) << digit;
  const uint lowest = lpk_lowest_pass(job, fullest);
  const uint below = varying & lpk_first_bits(lowest);
  const bool distrusts = LPK_LOOKS_FIRST && !LPK_PTX_SM && !lpk_atomics_look_ordered(sg, table);
  // Sorting pieces costs more than one pass, and it needs one before it.
  uint left = popcount(below) >= 2 && below != varying && !distrusts ? below : 0;
  if (LPK_LOOKS_FIRST && left != 0 &&
      lpk_buckets_look_too_large(job, LPK_DIGIT_BITS * lowest, table, words))
    left = 0;
  uint live = max(varying - left, 1u);
  const uint odd = job->overwrites & popcount(live) % 2;
  if (odd && left == 0) live |= live + 1;  // The lowest of the others only copies.
  const lpk_plan plan = {live, popcount(live) + (left != 0 ? odd : 0), left,
                         left != 0 ? LPK_DIGIT_BITS * lowest : 0, distrusts};
  if (get_local_id(0) == 0) *lpk_plan_of(job) = plan;
}

// One work-group, where the count does not end with this.
LPK_KERNEL void lpk_plan_passes(LPK_PARAMETERS(radix)) {
  LP_SUBGROUP(sg);
  local ulong fullest[LPK_DIGITS];
  local uint table[LPK_LOOKS_FIRST ? 4096 + 1 : 1];
  LPK_OPEN_JOB(radix);
  lpk_make_plan(sg, &job, fullest, table, 4096);
  lpk_end_tile();
}
