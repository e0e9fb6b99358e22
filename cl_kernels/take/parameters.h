// The parameters of take; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_take(SOURCE, ARRAY, NUMBER, VALUE)                         \
  SOURCE(input, input, ALWAYS)    /* `blocks` of `extent` rows of `row` items. */ \
  SOURCE(indices, offset, ALWAYS) /* All of them, in every launch. */             \
  ARRAY(output, lpk_input, ALWAYS)                                                \
  NUMBER(blocks, ulong) NUMBER(extent, long) NUMBER(row, ulong)                   \
  ARRAY(fault, uint, ALWAYS)
// clang-format on
