// Reduction along an axis on a GPU, with a lane for each column of a part. It needs no subgroups.
#include "axis/job.h"

LPK_INLINE lpk_accumulator lpk_fold_column(const lpk_axis_job* job, bool is_first_pass,
                                           lpk_strip strip) {
  ulong position = lpk_first_of(job, strip);
  lpk_accumulator total = lpk_entry_at(job, is_first_pass, position);
  LPK_STRIDED _Pragma("unroll 8") for (uint left = lpk_rows_of(job, strip); --left != 0;) {
    position += job->step;
    total = lpk_accumulate(&job->launch, total, lpk_entry_at(job, is_first_pass, position));
  }
  return total;
}

LPK_KERNEL void lpk_along(LPK_PARAMETERS(axis)) {
  LPK_OPEN_JOB(axis);
  const ulong count = lpk_strip_count(&job, job.step);
  LPK_STRIDED for (ulong index = get_global_id(0); index < count; index += get_global_size(0)) {
    const lpk_strip strip = lpk_strip_at(&job, index, job.step, 1);
    lpk_accumulator total =
        job.earlier ? lpk_fold_column(&job, false, strip) : lpk_fold_column(&job, true, strip);
    lpk_write_totals(&job, strip, 1, &total);
  }
  lpk_end_checks(job.launch.bound);
}
