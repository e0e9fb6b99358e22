// The parameters of the sorts; see launch/job.h.
#pragma once

#include "input/ordinal_parameters.h"

// clang-format off
// Those of columns.h.
#define LPK_PARAMETERS_columns(ARRAY, NUMBER)                                        \
  LPK_PARAMETERS_ordinal(NUMBER)                                                     \
  ARRAY(keys, lpk_key, ALWAYS) ARRAY(values, lpk_value, HAS_VALUES) /* Only read. */ \
  ARRAY(sorted_keys, lpk_key, ALWAYS) ARRAY(sorted_values, lpk_value, HAS_VALUES)    \
  ARRAY(spare_keys, lpk_key, ALWAYS) ARRAY(spare_values, lpk_value, HAS_VALUES)      \
  NUMBER(overwrites, uint) /* An output is its input. */                             \
  NUMBER(pass, uint) NUMBER(passes, uint) /* As the host launches them. */

#define LPK_PARAMETERS_radix(SOURCE, ARRAY, NUMBER, VALUE)                                 \
  LPK_PARAMETERS_columns(ARRAY, NUMBER)                                                    \
  ARRAY(counts, uint, ALWAYS) /* Two words for each bin of each digit; 0 between calls. */ \
  ARRAY(starts, ulong, ALWAYS) /* Where those bins start, then the plan, then the cuts. */ \
  NUMBER(piece, uint) /* The tile of pieces.cl, or 0 if that will not run. */              \
  ARRAY(states, uint, ALWAYS) NUMBER(state_count, size_t) NUMBER(phase, uint) /* sort/look_back.h */

// Those of segments.h.
#define LPK_PARAMETERS_segmented_sort(SOURCE, ARRAY, NUMBER, VALUE)                            \
  LPK_PARAMETERS_columns(ARRAY, NUMBER)                                                        \
  NUMBER(length, ulong) /* Of each segment, if there are no offsets. */                        \
  SOURCE(offsets, offset, HAS_OFFSETS)                                                         \
  NUMBER(segments, ulong) /* One less than the offsets. */                                     \
  ARRAY(fault, uint, HAS_OFFSETS)                                                              \
  NUMBER(run, uint) /* See few.cl. */                                                          \
  NUMBER(window, uint) ARRAY(parts, ulong, MERGES) /* These are for windows.h. */              \
  ARRAY(progress, uint, MERGES) /* An lpk_progress. With offsets it is 0 at first. */          \
  ARRAY(bounds, ulong, MERGES) /* With offsets: the first that is past each window's start. */ \
  ARRAY(shares, ulong, ALWAYS) NUMBER(workers, uint) /* See cpu.cl. */
// clang-format on
