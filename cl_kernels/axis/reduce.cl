// Reduction along an axis. The totals of a pass's parts are the rows of the next, until one is
// left.
#include "axis/job.h"
#if LPK_VECTOR
#include "cpu/fold.h"
#endif

// Each case has its own loop, since a CPU would otherwise mask the stores.
LPK_INLINE void lpk_write_totals(const lpk_axis_job* job, const lpk_strip* strip,
                                 lpk_accumulator* totals) {
  const size_t columns = lpk_columns_in(job, strip);
  const ulong at = lpk_totals_of(job, strip);
  if (job->totals) {
    for (size_t k = 0; k < columns; ++k) job->totals[at + k] = totals[k];
    return;
  }
#if LPK_FINDS_EXTREME
  for (size_t k = 0; k < columns; ++k) {
    const ulong place =
        lpk_index_of(totals[k]) - job->launch.first_index - strip->block * job->block;
    job->indices[at + k] = lpk_encode_offset(job->step == 1 ? place : place / job->step);
  }
#else
  for (size_t k = 0; job->seeded && k < columns; ++k)
    totals[k] = lpk_accumulate(&job->launch, lpk_accumulator_of(job->initial), totals[k]);
  for (size_t k = 0; k < columns; ++k) job->output[at + k] = lpk_output_of(totals[k]);
#endif
}

LPK_KERNEL void lpk_reduce_along(LPK_PARAMETERS(axis)) {
  LPK_OPEN_JOB(axis);
  LPK_COLUMNS(totals);
  LPK_FOR_STRIPS(&job, strip) {
    if (job.earlier) {
      lpk_fold_strip(&job, false, &strip, totals);
#if LPK_VECTOR
    } else if (job.step == 1) {
      totals[0] = lpk_fold_range(&job.launch, &job.input, lpk_first_of(&job, &strip),
                                 lpk_rows_in(&job, &strip));
#endif
    } else {
      lpk_fold_strip(&job, true, &strip, totals);
    }
    lpk_write_totals(&job, &strip, totals);
  }
  lpk_end_checks(job.launch.bound);
}
