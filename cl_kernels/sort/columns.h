// The keys and values of a sort, which pass back and forth between the output and a spare copy.
#pragma once

#include "input/ordinal.h"

typedef struct {
  global lpk_key* keys;
  global lpk_value* values;
} lpk_columns;

LPK_INLINE lpk_columns lpk_columns_of(global lpk_key* keys, global lpk_value* values) {
  const lpk_columns both = {keys, values};
  return both;
}

LPK_INLINE lpk_columns lpk_either(bool takes_first, lpk_columns first, lpk_columns second) {
  return lpk_columns_of(takes_first ? first.keys : second.keys,
                        takes_first ? first.values : second.values);
}

LPK_INLINE lpk_columns lpk_columns_from(lpk_columns all, ulong first) {
  all.keys += first;
  if (LPK_HAS_VALUES) all.values += first;
  return all;
}

// These take any job that has LPK_PARAMETERS_columns.
#define LPK_UNSORTED(job) lpk_columns_of((job)->keys, (job)->values)
#define LPK_OUTPUT_OR_SPARE(job, output)                                       \
  lpk_either(output, lpk_columns_of((job)->sorted_keys, (job)->sorted_values), \
             lpk_columns_of((job)->spare_keys, (job)->spare_values))

// Pass `turn` of the `turns` that run reads the one, and writes the other. The last writes the
// output. In place there is an even number, so that the first does not.
#define LPK_READ_IN(job, turn, turns) \
  lpk_either((turn) == 0, LPK_UNSORTED(job), LPK_OUTPUT_OR_SPARE(job, ((turns) - (turn)) % 2 == 0))
#define LPK_WRITTEN_IN(job, turn, turns) LPK_OUTPUT_OR_SPARE(job, ((turns) - (turn)) % 2 == 1)

LPK_INLINE void lpk_move(const lpk_columns* to, size_t at, const lpk_columns* from,
                         size_t position) {
  to->keys[at] = from->keys[position];
  if (LPK_HAS_VALUES) to->values[at] = from->values[position];
}
