// The parameters of reductions and scans along an axis; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_axis(SOURCE, ARRAY, NUMBER, VALUE)                               \
  SOURCE(input, input, ALWAYS)                                                          \
  ARRAY(output, lpk_output, ALWAYS) ARRAY(indices, lpk_offset, FINDS_EXTREME)           \
  VALUE(initial, lpk_output) NUMBER(seeded, uint) /* It goes before each line. */       \
  NUMBER(exclusive, uint)                                                               \
  NUMBER(block, ulong) /* The input's items in one. */                                  \
  NUMBER(step, ulong) NUMBER(width, uint) /* Of a strip. */                             \
  NUMBER(length, ulong) NUMBER(each, ulong) NUMBER(parts, ulong) /* In this pass. */    \
  ARRAY(earlier, lpk_accumulator, ALWAYS) /* The totals of the pass before, or null. */ \
  ARRAY(totals, lpk_accumulator, ALWAYS)  /* Null if the pass writes the output. */
// clang-format on
