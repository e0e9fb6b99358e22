// Scan along an axis. If there are too few lines to fill the device, they are cut into parts, whose
// totals two passes first make and scan. An item's total is then the prefix of its part plus the
// part's own scan, so the scan is monotonic.
#include "axis/job.h"

// A GPU's lane loads so many before it writes one, since the output may be the input.
#define LPK_ROWS_AT_ONCE (sizeof(lpk_accumulator) <= 8 ? 8 : 1)

LPK_KERNEL void lpk_total_parts(LPK_PARAMETERS(axis)) {
  LPK_OPEN_JOB(axis);
  LPK_COLUMNS(totals);
  LPK_FOR_STRIPS(&job, strip) {
    lpk_fold_strip(&job, true, &strip, totals);
    for (size_t k = 0; k < lpk_columns_in(&job, &strip); ++k)
      job.totals[lpk_totals_of(&job, &strip) + k] = totals[k];
  }
  lpk_end_checks(job.launch.bound);
}

// In place, with those totals as the rows of one part.
LPK_KERNEL void lpk_scan_parts(LPK_PARAMETERS(axis)) {
  LPK_OPEN_JOB(axis);
  LPK_FOR_STRIPS(&job, strip) {
    LPK_STRIDED for (size_t k = 0; k < lpk_columns_in(&job, &strip); ++k) {
      global lpk_accumulator* row = job.earlier + lpk_first_of(&job, &strip) + k;
      lpk_accumulator total = *row;
      if (job.seeded)
        *row = total = lpk_accumulate(&job.launch, lpk_accumulator_of(job.initial), total);
      LPK_STRIDED for (ulong left = job.length; --left != 0;) {
        row += job.step;
        *row = total = lpk_accumulate(&job.launch, total, *row);
      }
    }
  }
  lpk_end_checks(job.launch.bound);
}

// What a column's scan writes. The members other than `prefixes` are constants.
typedef struct {
  const lpk_accumulator* prefixes;
  bool has_prefixes;
  bool exclusive;  // Then it has them.
} lpk_form;

// Takes the `entry` at `position` into column `k`'s `own` total.
LPK_INLINE void lpk_scan_entry(const lpk_axis_job* job, const lpk_form* form, size_t k,
                               ulong position, lpk_accumulator entry, lpk_accumulator* own) {
  const lpk_accumulator before = own[k];
  own[k] = lpk_accumulate(&job->launch, before, entry);
  lpk_accumulator shown = form->exclusive ? before : own[k];
  if (form->has_prefixes) shown = lpk_accumulate(&job->launch, form->prefixes[k], shown);
  job->output[position] = lpk_output_of(shown);
}

LPK_INLINE void lpk_scan_strip(const lpk_axis_job* job, const lpk_strip* strip,
                               const lpk_accumulator* prefixes, bool has_prefixes, bool exclusive) {
  const lpk_form form = {prefixes, has_prefixes, exclusive};
  const size_t columns = lpk_columns_in(job, strip);
  ulong first = lpk_first_of(job, strip);
  LPK_COLUMNS(own);
  for (size_t k = 0; k < columns; ++k) {
    lpk_accumulator shown = own[k] = lpk_entry_at(job, true, first + k);
    if (has_prefixes)
      shown = exclusive ? prefixes[k] : lpk_accumulate(&job->launch, prefixes[k], shown);
    job->output[first + k] = lpk_output_of(shown);
  }
  ulong left = lpk_rows_in(job, strip) - 1;
  LPK_STRIDED for (; !LPK_VECTOR && left >= LPK_ROWS_AT_ONCE; left -= LPK_ROWS_AT_ONCE) {
    lpk_accumulator entries[LPK_ROWS_AT_ONCE];
    LPK_UNROLL for (uint row = 0; row < LPK_ROWS_AT_ONCE; ++row) entries[row] =
        lpk_entry_at(job, true, first + (row + 1) * job->step);
    LPK_UNROLL for (uint row = 0; row < LPK_ROWS_AT_ONCE; ++row)
        lpk_scan_entry(job, &form, 0, first += job->step, entries[row], own);
  }
  LPK_STRIDED for (; left != 0; --left) {
    first += job->step;
    for (size_t k = 0; k < columns; ++k)
      lpk_scan_entry(job, &form, k, first + k, lpk_entry_at(job, true, first + k), own);
  }
}

LPK_KERNEL void lpk_scan_along(LPK_PARAMETERS(axis)) {
  LPK_OPEN_JOB(axis);
  LPK_COLUMNS(prefixes);
  LPK_FOR_STRIPS(&job, strip) {
    const bool has_prefixes = job.seeded || strip.part != 0;
    for (size_t k = 0; has_prefixes && k < lpk_columns_in(&job, &strip); ++k) {
      prefixes[k] = strip.part == 0 ? lpk_accumulator_of(job.initial)
                                    : job.earlier[lpk_totals_of(&job, &strip) - job.step + k];
    }
    if (job.exclusive) {
      lpk_scan_strip(&job, &strip, prefixes, true, true);
    } else if (has_prefixes) {
      lpk_scan_strip(&job, &strip, prefixes, true, false);
    } else {
      lpk_scan_strip(&job, &strip, prefixes, false, false);
    }
  }
  lpk_end_checks(job.launch.bound);
}
