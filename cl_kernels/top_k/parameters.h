// The parameters of top-k; see launch/job.h.
#pragma once

#include "input/ordinal_parameters.h"

// clang-format off
#define LPK_PARAMETERS_top_k(SOURCE, ARRAY, NUMBER, VALUE)                                \
  LPK_PARAMETERS_ordinal(NUMBER)                                                          \
  SOURCE(keys, key, ALWAYS)                                                               \
  NUMBER(row, ulong) /* The most items in one. */                                         \
  NUMBER(level, uint)                                                                     \
  ARRAY(entries, const lpk_measure, ALWAYS) /* Of that level, unless it is 0. */          \
  ARRAY(minima, lpk_measure, ALWAYS)        /* Of the level above. */                     \
  NUMBER(ranges, uint) /* The work-groups that share a row. The rest is for pick.cl. */   \
  NUMBER(k, ulong)                                                                        \
  NUMBER(only_last, uint) /* Level 0 writes just the k-th. */                             \
  NUMBER(sorts, uint) /* For short_rows.cl: they are written from the best on. */         \
  ARRAY(parents, const ulong, ALWAYS) /* What the level above picked; null at the top. */ \
  ARRAY(picked, ulong, ALWAYS)        /* Above level 0. */                                \
  ARRAY(items, lpk_key, ALWAYS) ARRAY(indices, lpk_output, ALWAYS)                        \
  NUMBER(digit, uint) ARRAY(progress, ulong, ALWAYS) ARRAY(counts, uint, ALWAYS)
// clang-format on
