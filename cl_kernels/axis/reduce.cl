// Reduction along an axis. The totals of a pass's parts are the rows of the next, until one is
// left.
#include "axis/job.h"
#if LPK_VECTOR
#include "cpu/fold.h"
#endif

#if LPK_VECTOR && LPK_FINDS_EXTREME

// As lpk_fold_strip for the items, with the best ones and their rows apart, so that vectors hold
// them.
LPK_INLINE void lpk_search_strip(const lpk_axis_job* job, const lpk_strip* strip,
                                 lpk_accumulator* totals) {
  const size_t columns = lpk_columns_in(job, strip), first = lpk_first_of(job, strip);
  lpk_input best[LPK_TILE];
  ushort rows[LPK_TILE];
  for (size_t k = 0; k < columns; ++k) {
    best[k] = lpk_input_at(&job->input, first + k);
    rows[k] = 0;
  }
  for (size_t row = 1, end = lpk_rows_in(job, strip); row < end; ++row) {
    LPK_SHORT_VECTORS for (size_t k = 0; k < columns; ++k) {
      const lpk_input item = lpk_input_at(&job->input, first + row * job->step + k);
      const bool beats = lpk_beats(&job->launch, item, best[k]);
      best[k] = beats ? item : best[k];
      rows[k] = beats ? row : rows[k];
    }
  }
  for (size_t k = 0; k < columns; ++k)
    totals[k] = lpk_lift(&job->launch, best[k], first + rows[k] * job->step + k);
}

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
#if LPK_VECTOR && LPK_FINDS_EXTREME
      lpk_search_strip(&job, &strip, totals);
#else
      lpk_fold_strip(&job, true, &strip, totals);
#endif
    }
    lpk_write_totals(&job, &strip, totals);
  }
  lpk_end_checks(job.launch.bound);
}
