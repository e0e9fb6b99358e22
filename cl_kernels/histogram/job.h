// One launch of a histogram. A kernel tallies the items in one or more rows, and lpk_add_rows adds
// those to the output.
#pragma once

#include "histogram/parameters.h"
#include "launch/job.h"

#if LPK_WEIGHTED
#include "fold/items.h"
typedef lpk_input lpk_weight;
typedef lpk_accumulator lpk_tally;
#else
typedef void lpk_weight;
typedef uint lpk_tally;
#endif

#if LPK_BINS_DOUBLES || LPK_BINS_LONGS
typedef ulong lpk_distance;
#else
typedef uint lpk_distance;
#endif

// What an item adds to the spare bin, whatever its weight.
#define LPK_OUTSIDE ((lpk_tally)1)

LPK_DECLARE_JOB(histogram);

LPK_INLINE lpk_output_seen lpk_add_tallies(const lpk_histogram_job* job, lpk_output_seen a,
                                           lpk_output_seen b) {
#if LPK_WEIGHTED
  return lpk_accumulate(&job->launch, a, b);
#else
  return a + b;
#endif
}

LPK_KERNEL void lpk_add_rows(LPK_PARAMETERS(histogram)) {
  LPK_OPEN_JOB(histogram);
  const uint each = job.bins / get_num_groups(0) + 1;
  const uint end = min(((uint)get_group_id(0) + 1) * each, job.bins + 1);
  LPK_STRIDED for (uint bin = get_group_id(0) * each + get_local_id(0); bin < end;
                   bin += LPK_WORK_GROUP) {
    lpk_output_seen sum = 0;
    for (uint row = 0; row < job.row_count; ++row)
      sum = lpk_add_tallies(&job, sum, job.rows[row * job.row_stride + bin]);
    if (bin == job.bins) {
      if (job.fault && sum != 0) lpk_report(job.fault);
    } else {
      if (job.launch.start != 0)
        sum = lpk_add_tallies(&job, lpk_decode_output(job.output[bin]), sum);
      job.output[bin] = lpk_encode_output(sum);
    }
  }
}
