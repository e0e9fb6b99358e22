// Reduction along an axis on a CPU. The totals of a strip, which is a tile wide, stay in the
// nearest cache while its rows are read in order.
#define LPK_FOR_A_CPU
#include "axis/job.h"
#include "cpu/fold.h"

LPK_INLINE void lpk_fold_strip(const lpk_axis_job* job, bool is_first_pass, lpk_strip strip) {
  lpk_accumulator totals[LPK_TILE] __attribute__((aligned(LPK_CACHE_LINE)));
  const size_t width = job->step - strip.column < LPK_TILE ? job->step - strip.column : LPK_TILE;
  ulong first = lpk_first_of(job, strip);
  for (size_t k = 0; k < width; ++k) totals[k] = lpk_entry_at(job, is_first_pass, first + k);
  for (uint left = lpk_rows_of(job, strip); --left != 0;) {
    first += job->step;
    for (size_t k = 0; k < width; ++k) {
      totals[k] =
          lpk_accumulate(&job->launch, totals[k], lpk_entry_at(job, is_first_pass, first + k));
    }
  }
  lpk_write_totals(job, strip, width, totals);
}

LPK_KERNEL void lpk_along(LPK_PARAMETERS(axis)) {
  LPK_OPEN_JOB(axis);
  const ulong across = (job.step - 1) / LPK_TILE + 1;
  const ulong count = lpk_strip_count(&job, across);
  const ulong first = count * get_group_id(0) / get_num_groups(0);
  lpk_strip strip = lpk_strip_at(&job, first, across, LPK_TILE);
  for (ulong left = count * (get_group_id(0) + 1) / get_num_groups(0) - first; left != 0; --left) {
    if (job.earlier) {
      lpk_fold_strip(&job, false, strip);
    } else if (LPK_FINDS_EXTREME && job.step == 1) {
      lpk_accumulator best = lpk_fold_range(&job.launch, &job.input, lpk_first_of(&job, strip),
                                            lpk_rows_of(&job, strip));
      lpk_write_totals(&job, strip, 1, &best);
    } else {
      lpk_fold_strip(&job, true, strip);
    }
    if ((strip.column += LPK_TILE) < job.step) continue;
    strip.column = 0;
    if (++strip.part < job.parts) continue;
    strip.part = 0;
    ++strip.block;
  }
  lpk_end_checks(job.launch.bound);
}
