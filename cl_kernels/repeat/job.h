// One launch of repeat, after a scan of the counts. Its items are the output's, so the load is even
// whatever the counts.
#pragma once

#include "input/offsets.h"
#include "launch/job.h"
#include "repeat/parameters.h"

LPK_DECLARE_JOB(repeat);

// Before lpk_repeat.
LPK_KERNEL void lpk_survey(LPK_PARAMETERS(repeat)) {
  LPK_OPEN_JOB(repeat);
  // The scan has written no offset past a length on the device, and none for too great a one.
  const ulong items = !job.counted ? job.items : *job.counted <= job.items ? *job.counted : 0;
  lpk_find_bounds(&job.launch, &job.offsets, items + 1, job.bounds);
  if (get_global_id(0) != 0) return;
  *(global ulong*)job.launch.result = *job.total;
  if (*job.total == ULONG_MAX) lpk_report(job.fault);
}
