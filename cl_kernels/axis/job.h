// One pass along an axis, whose launch has all the items. It needs no subgroups, and serves CPUs
// too.
//
// The items are blocks of `length` rows of `step` columns, and a line is one column of a block. A
// work-item takes a strip at a time: some columns of a part of `each` rows. On a GPU that is one
// column. On a CPU their totals stay in the nearest cache, while the rows are read in order.
#pragma once

#include "axis/parameters.h"
#include "fold/items.h"
#include "launch/job.h"

LPK_DECLARE_JOB(axis);

// Declares an accumulator for each column of a strip.
#if LPK_VECTOR
#define LPK_COLUMNS(name) lpk_accumulator name[LPK_TILE] __attribute__((aligned(64)))
#else
#define LPK_COLUMNS(name) lpk_accumulator name[1]
#endif

// Before the loop that folds its rows. A GPU's lane has several loads in flight.
#if LPK_VECTOR
#define LPK_ROW_BY_ROW
#elif LPK_MONOTONIC
#define LPK_ROW_BY_ROW LPK_IN_ORDER _Pragma("unroll 8")
#else
#define LPK_ROW_BY_ROW LPK_STRIDED _Pragma("unroll 8")
#endif

typedef struct {
  ulong index;
  ulong end;  // Of this work-item's indices.
  ulong block;
  ulong part;
  ulong column;
} lpk_strip;

LPK_INLINE uint lpk_most_columns(const lpk_axis_job* job) { return LPK_VECTOR ? job->width : 1; }

LPK_INLINE ulong lpk_strips_across(const lpk_axis_job* job) {
  return (job->step - 1) / lpk_most_columns(job) + 1;
}

LPK_INLINE void lpk_locate_strip(const lpk_axis_job* job, lpk_strip* strip) {
  const ulong part = strip->index / lpk_strips_across(job);
  strip->block = part / job->parts;
  strip->part = part % job->parts;
  strip->column = strip->index % lpk_strips_across(job) * lpk_most_columns(job);
}

// A core has consecutive strips, and a GPU's lanes take them in turn.
LPK_INLINE lpk_strip lpk_first_strip(const lpk_axis_job* job) {
  const ulong count = job->launch.whole / job->block * job->parts * lpk_strips_across(job);
  lpk_strip strip = {get_global_id(0), count};
  if (LPK_VECTOR) {
    strip.index = count * get_global_id(0) / get_global_size(0);
    strip.end = count * (get_global_id(0) + 1) / get_global_size(0);
  }
  lpk_locate_strip(job, &strip);
  return strip;
}

LPK_INLINE void lpk_next_strip(const lpk_axis_job* job, lpk_strip* strip) {
  strip->index += LPK_VECTOR ? 1 : get_global_size(0);
  if (!LPK_VECTOR) {
    if (strip->index < strip->end) lpk_locate_strip(job, strip);
  } else if ((strip->column += job->width) >= job->step) {
    strip->column = 0;
    strip->part = strip->part + 1 == job->parts ? 0 : strip->part + 1;
    strip->block += strip->part == 0;
  }
}

#define LPK_FOR_STRIPS(job, strip)                                                  \
  LPK_STRIDED for (lpk_strip strip = lpk_first_strip(job); strip.index < strip.end; \
                   lpk_next_strip(job, &strip))

LPK_INLINE size_t lpk_columns_in(const lpk_axis_job* job, const lpk_strip* strip) {
  const ulong left = job->step - strip->column;
  return !LPK_VECTOR ? 1 : left < job->width ? left : job->width;
}

LPK_INLINE ulong lpk_rows_in(const lpk_axis_job* job, const lpk_strip* strip) {
  const ulong left = job->length - strip->part * job->each;
  return left < job->each ? left : job->each;
}

LPK_INLINE ulong lpk_first_of(const lpk_axis_job* job, const lpk_strip* strip) {
  return (strip->block * job->length + strip->part * job->each) * job->step + strip->column;
}

// Where its totals are, among those of all the parts.
LPK_INLINE ulong lpk_totals_of(const lpk_axis_job* job, const lpk_strip* strip) {
  return (strip->block * job->parts + strip->part) * job->step + strip->column;
}

LPK_INLINE lpk_accumulator lpk_entry_at(const lpk_axis_job* job, bool of_items, ulong position) {
  return of_items ? lpk_lift_at(&job->launch, &job->input, position) : job->earlier[position];
}

// Sets the `totals` of its columns, each from the first row to the last.
LPK_INLINE void lpk_fold_strip(const lpk_axis_job* job, bool of_items, const lpk_strip* strip,
                               lpk_accumulator* totals) {
  const size_t columns = lpk_columns_in(job, strip);
  ulong first = lpk_first_of(job, strip);
  for (size_t k = 0; k < columns; ++k) totals[k] = lpk_entry_at(job, of_items, first + k);
  LPK_ROW_BY_ROW for (ulong left = lpk_rows_in(job, strip); --left != 0;) {
    first += job->step;
    for (size_t k = 0; k < columns; ++k)
      totals[k] = lpk_accumulate(&job->launch, totals[k], lpk_entry_at(job, of_items, first + k));
  }
}
