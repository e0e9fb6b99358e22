// One launch of a scan or a reduction. Items are lifted to totals, and totals are combined, always
// with the earlier on the left.
#pragma once

#include "tile/launch.h"

#if LPK_FINDS_EXTREME
#include "fold/extreme.h"
#else
#include "fold/operator.h"
#endif

#include "tile/prefix.h"

typedef struct {
  lpk_launch launch;
  global const lpk_input* input;
  global lpk_output* output;
  global lpk_total* partials;  // Of a reduction: one for each work-group.
  uint partial_count;
  lpk_output initial;
  bool seeded;  // `initial` goes before the items. Otherwise it is only the result of none.
  bool exclusive;
} lpk_job;

typedef struct {
  ulong input, output, partials, partial_count, seeded, exclusive;
  lpk_launch_numbers launch;
} lpk_numbers;

#define LPK_JOB_PARAMETERS                                                               \
  global uchar *input, global uchar *output, global uchar *partials, lpk_output initial, \
      LPK_LAUNCH_PARAMETERS

// Declares `lpk_job job` from those parameters.
#define LPK_JOB(job)                                           \
  LPK_LAUNCH(launch);                                          \
  const lpk_job job = {launch,                                 \
                       LPK_POINTER(1, const lpk_input, input), \
                       LPK_POINTER(1, lpk_output, output),     \
                       LPK_POINTER(1, lpk_total, partials),    \
                       numbers.partial_count,                  \
                       initial,                                \
                       numbers.seeded,                         \
                       numbers.exclusive}

// The total of what comes before the launch. A carry is copied by its members, since Intel's GPU
// compiler would keep its padding in private memory.
LPK_INLINE lpk_prefix lpk_seed(const lpk_job* job) {
  lpk_prefix seed = job->seeded ? lpk_just(lpk_total_of(job->initial)) : lpk_nothing();
  if (job->launch.start != 0) {
    global const lpk_prefix* carry = (global const lpk_prefix*)job->launch.carry_in;
    seed.total = carry->total;
    seed.present = carry->present;
  }
  return seed;
}

LPK_INLINE void lpk_hand_on(const lpk_job* job, const lpk_prefix* all) {
  global lpk_prefix* carry = (global lpk_prefix*)job->launch.carry_out;
  carry->total = all->total;
  carry->present = all->present;
  *(global lpk_output*)job->launch.result = all->present ? lpk_output_of(all->total) : job->initial;
}

LPK_INLINE lpk_total lpk_lift_at(const lpk_job* job, size_t position) {
  return lpk_lift(&job->launch, job->input[position], position);
}

// The total of `count` items, at least one, from left to right.
LPK_INLINE lpk_total lpk_fold_serially(const lpk_job* job, size_t first, uint count) {
  lpk_total total = lpk_lift_at(job, first);
  for (size_t k = 1; k < count; ++k) {
    total = lpk_combine(&job->launch, total, lpk_lift_at(job, first + k));
  }
  return total;
}

// The tiles of a reduction are dealt out in order, the same number to each partial.
LPK_INLINE uint lpk_tiles_each(const lpk_job* job) {
  return lpk_divide_up(job->launch.tiles, job->partial_count);
}
LPK_INLINE uint lpk_partials_in_use(const lpk_job* job) {
  return job->launch.size == 0 ? 0 : lpk_divide_up(job->launch.tiles, lpk_tiles_each(job));
}
