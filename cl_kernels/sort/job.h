// One launch of a radix sort, which takes a pass for each digit of the ordinals from the lowest up.
#pragma once

#include "sort/parameters.h"
#include "tile/job.h"

LPK_DECLARE_JOB(radix);
typedef lpk_radix_job lpk_chain;

#include "sort/columns.h"

// At least two, so that there is an even number of passes to be had.
#define LPK_DIGITS (sizeof(lpk_measure) < 2 ? 2 : (uint)sizeof(lpk_measure))

// A byte for each digit, which is 1 unless all items have it the same.
LPK_INLINE global uchar* lpk_digits_that_vary(const lpk_radix_job* job) {
  return (global uchar*)(job->starts + LPK_DIGITS * LPK_BINS);
}

// A bit for each pass that runs: those whose digits vary, and as few others as end in the output.
LPK_INLINE uint lpk_live_passes(const lpk_radix_job* job) {
  uint live = 0;
  LPK_UNROLL for (uint digit = 0; digit < LPK_DIGITS; ++digit) {
    live |= (uint)lpk_digits_that_vary(job)[digit] << digit;
  }
  live += live == 0;
  return job->overwrites && popcount(live) % 2 == 1 ? live | (live + 1) : live;
}
