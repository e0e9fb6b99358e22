// One pass of a reduction along an axis, whose launch has all the items.
//
// They are blocks of `length` rows of `step` columns, and a line is one column of a block. A pass
// folds parts of `each` rows. Their totals are the rows of the next pass, until one is left.
#pragma once

#include "axis/parameters.h"
#include "fold/items.h"
#include "launch/job.h"

LPK_DECLARE_JOB(axis);

// Some of the columns of a part, from one on.
typedef struct {
  ulong block;
  ulong part;
  ulong column;
} lpk_strip;

// Number `index`, if each part has `across` strips of `width` columns.
LPK_INLINE lpk_strip lpk_strip_at(const lpk_axis_job* job, ulong index, ulong across, uint width) {
  const ulong part = index / across;
  const lpk_strip strip = {part / job->parts, part % job->parts, index % across * width};
  return strip;
}

LPK_INLINE ulong lpk_strip_count(const lpk_axis_job* job, ulong across) {
  return job->launch.whole / job->block * job->parts * across;
}

LPK_INLINE ulong lpk_first_of(const lpk_axis_job* job, lpk_strip strip) {
  return (strip.block * job->length + strip.part * job->each) * job->step + strip.column;
}

LPK_INLINE uint lpk_rows_of(const lpk_axis_job* job, lpk_strip strip) {
  const ulong left = job->length - strip.part * job->each;
  return left < job->each ? left : job->each;
}

LPK_INLINE lpk_accumulator lpk_entry_at(const lpk_axis_job* job, bool is_first_pass,
                                        ulong position) {
  return is_first_pass ? lpk_lift_at(&job->launch, &job->input, position) : job->earlier[position];
}

// Writes the `totals` of the strip's `width` columns. Each case has its own loop, since a CPU would
// otherwise mask the stores.
LPK_INLINE void lpk_write_totals(const lpk_axis_job* job, lpk_strip strip, size_t width,
                                 lpk_accumulator* totals) {
  const ulong at = (strip.block * job->parts + strip.part) * job->step + strip.column;
  if (job->totals) {
    for (size_t k = 0; k < width; ++k) job->totals[at + k] = totals[k];
    return;
  }
#if LPK_FINDS_EXTREME
  for (size_t k = 0; k < width; ++k) {
    const ulong place =
        lpk_index_of(totals[k]) - job->launch.first_index - strip.block * job->block;
    job->indices[at + k] = lpk_encode_offset(job->step == 1 ? place : place / job->step);
  }
#else
  for (size_t k = 0; job->seeded && k < width; ++k)
    totals[k] = lpk_accumulate(&job->launch, lpk_accumulator_of(job->initial), totals[k]);
  for (size_t k = 0; k < width; ++k) job->output[at + k] = lpk_output_of(totals[k]);
#endif
}
