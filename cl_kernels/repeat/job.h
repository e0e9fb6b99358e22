// One launch of repeat, after a scan of the counts. Its items are the output's, so the load is even
// whatever the counts.
#pragma once

#include "repeat/parameters.h"
#include "source/offsets.h"
#include "tile/job.h"

LPK_DECLARE_JOB(repeat);

// Before lpk_repeat.
LPK_KERNEL void lpk_survey(LPK_PARAMETERS(repeat)) {
  LPK_JOB(repeat, job);
  lpk_find_bounds(&job.launch, &job.offsets, job.items + 1, job.bounds);
  if (get_global_id(0) != 0) return;
  *(global ulong*)job.launch.result = *job.total;
  if (*job.total == ULONG_MAX) lpk_report(job.fault);
}
