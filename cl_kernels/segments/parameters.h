// The parameters of scans and reductions over segments with known edges; see launch/job.h.
#pragma once

#include "fold/segmented_parameters.h"

// clang-format off
#define LPK_PARAMETERS_segments(SOURCE, ARRAY, NUMBER, VALUE)                 \
  LPK_PARAMETERS_segmented(SOURCE, ARRAY, NUMBER, VALUE)                      \
  NUMBER(length, ulong) /* Of each segment, if there are no offsets. */       \
  SOURCE(offsets, offset, HAS_OFFSETS)                                        \
  NUMBER(segments, ulong) /* One less than the offsets. */                    \
  ARRAY(bounds, ulong, HAS_OFFSETS) /* See lpk_find_bounds. */                \
  ARRAY(fault, uint, HAS_OFFSETS)                                             \
  NUMBER(range_count, uint) /* These are for reduce.cl, and have one each. */ \
  ARRAY(ranges, lpk_total, REDUCES) ARRAY(leads, lpk_total, REDUCES)

// Those of rebase.cl.
#define LPK_PARAMETERS_rebase(SOURCE, ARRAY, NUMBER, VALUE)                  \
  SOURCE(offsets, offset, ALWAYS)                                            \
  ARRAY(output, lpk_output, ALWAYS)                                          \
  ARRAY(words, const ulong, ALWAYS) /* A bit for each kept item. */          \
  ARRAY(ranks, const ulong, ALWAYS) /* The set bits before each word. */     \
  NUMBER(items, ulong)                                                       \
  ARRAY(length, const ulong, ALWAYS) /* Null, or a lower number of items. */ \
  ARRAY(fault, uint, ALWAYS) /* And after it, the expressions'. */           \
  NUMBER(checks, uint) NUMBER(writes, uint)
// clang-format on
