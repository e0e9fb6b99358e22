// One launch of a radix sort, which takes a pass for each digit of the ordinals from the lowest up.
#pragma once

#include "launch/job.h"
#include "sort/columns.h"
#include "sort/parameters.h"

LPK_DECLARE_JOB(radix);

// At least two, so that there is an even number of passes to be had.
#define LPK_DIGITS (sizeof(lpk_measure) < 2 ? 2 : (uint)sizeof(lpk_measure))

LPK_INLINE uint lpk_digit_in_pass(const lpk_radix_job* job, lpk_key item) {
  return lpk_digit_of(LPK_ORDINAL_OF(job, item), job->pass);
}

// What sort/plan.h decides. Each mask has a bit for each digit.
typedef struct __attribute__((aligned(16))) {
  uint live;     // The passes that run.
  uint turns;    // As in columns.h. One more than those, if pieces.cl is to read the spare copy.
  uint left;     // The digits that vary and are left to pieces.cl. They are below the others.
  ushort split;  // The bits of an ordinal from this one up are its bucket; 0 if none is left.
  ushort distrusts;  // See atomics.h.
} lpk_plan;

LPK_INLINE global lpk_plan* lpk_plan_of(const lpk_radix_job* job) {
  return (global lpk_plan*)(job->starts + LPK_DIGITS * LPK_BINS);
}
