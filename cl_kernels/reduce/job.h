// One launch of a reduction. Its tiles are dealt out in order, the same number to each partial.
#pragma once

#include "fold/carry.h"
#include "launch/job.h"
#include "reduce/parameters.h"

LPK_DECLARE_JOB(reduce);

LPK_INLINE uint lpk_tiles_each(const lpk_reduce_job* job) {
  return lpk_divide_up(job->launch.tiles, job->partial_count);
}

LPK_INLINE uint lpk_partials_in_use(const lpk_reduce_job* job) {
  return job->launch.size == 0 ? 0 : lpk_divide_up(job->launch.tiles, lpk_tiles_each(job));
}
