// The keys and values of a sort, which pass back and forth between the output and a spare copy.
//
// The algorithm has defined lpk_chain, a job with the members of LPK_PARAMETERS_columns.
#pragma once

#include "source/ordinal.h"

typedef struct {
  global lpk_key* keys;
  global lpk_value* values;
} lpk_columns;

LPK_INLINE lpk_columns lpk_unsorted(const lpk_chain* job) {
  const lpk_columns given = {job->keys, job->values};
  return given;
}

LPK_INLINE lpk_columns lpk_output_or_spare(const lpk_chain* job, bool output) {
  const lpk_columns chosen = {output ? job->sorted_keys : job->spare_keys,
                              output ? job->sorted_values : job->spare_values};
  return chosen;
}

// Pass `turn` of the `turns` that run reads the one, and writes the other. The last writes the
// output. In place there is an even number, so that the first does not.
LPK_INLINE lpk_columns lpk_read_in(const lpk_chain* job, uint turn, uint turns) {
  const lpk_columns earlier = lpk_output_or_spare(job, (turns - turn) % 2 == 0);
  const lpk_columns read = {turn == 0 ? job->keys : earlier.keys,
                            turn == 0 ? job->values : earlier.values};
  return read;
}
LPK_INLINE lpk_columns lpk_written_in(const lpk_chain* job, uint turn, uint turns) {
  return lpk_output_or_spare(job, (turns - turn) % 2 == 1);
}

LPK_INLINE void lpk_move(const lpk_columns* to, size_t at, const lpk_columns* from,
                         size_t position) {
  to->keys[at] = from->keys[position];
  if (LPK_HAS_VALUES) to->values[at] = from->values[position];
}
