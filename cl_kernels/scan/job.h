// One launch of a scan, and the user's expressions for what it writes and where.
#pragma once

#include "fold/carry.h"
#include "launch/job.h"
#include "scan/parameters.h"

#if !LPK_FEEDS_EXPRESSION
typedef lpk_output lpk_written;
#endif

LPK_DECLARE_JOB(scan);

LPK_INLINE lpk_prefix lpk_seed(const lpk_scan_job* job) {
  return lpk_carried(&job->launch, job->seeded, job->initial);
}

// One work-item calls this for each tile. A launch with no items still has a result.
LPK_INLINE void lpk_carry_if_empty(const lpk_scan_job* job, uint tile) {
  if (tile != 0 || job->launch.size != 0) return;
  const lpk_prefix seed = lpk_seed(job);
  lpk_write_carry(&job->launch, job->initial, &seed);
}

#if LPK_FEEDS_EXPRESSION

#define LPK_FED                                                                 \
  const lpk_bindings *lpk_bound, const lpk_total before, const lpk_total total, \
      const lpk_input_seen x, const ulong i
#define LPK_SIGNATURE_result LPK_INLINE lpk_written_seen lpk_result_of(LPK_FED)
LPK_SIGNATURE_result;
#if LPK_SCATTERS
#define LPK_SIGNATURE_position LPK_INLINE long lpk_position_of(LPK_FED)
LPK_SIGNATURE_position;
#endif

LPK_INLINE void lpk_feed(const lpk_scan_job* job, size_t position, lpk_total before,
                         lpk_total total) {
  const lpk_input_seen x = lpk_decode_input(lpk_input_at(&job->input, position));
  const ulong i = job->launch.first_index + position;
#if LPK_SCATTERS
  const ulong at = lpk_position_of(job->launch.bound, before, total, x, i);
  if (at >= job->capacity) return;
#else
  const size_t at = position;
#endif
  job->output[at] = lpk_encode_written(lpk_result_of(job->launch.bound, before, total, x, i));
}

#endif
