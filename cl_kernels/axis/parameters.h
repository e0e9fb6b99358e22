// The parameters of a reduction along an axis; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_axis(SOURCE, ARRAY, NUMBER, VALUE)                        \
  SOURCE(input, input, ALWAYS)                                                   \
  ARRAY(output, lpk_output, ALWAYS) ARRAY(indices, lpk_offset, FINDS_EXTREME)    \
  VALUE(initial, lpk_output) NUMBER(seeded, uint) /* It goes before each line. */ \
  NUMBER(block, ulong) /* The input's items in one. */                           \
  NUMBER(step, ulong)                                                            \
  NUMBER(length, ulong) NUMBER(each, uint) NUMBER(parts, ulong) /* Of a line, in this pass. */ \
  ARRAY(earlier, const lpk_accumulator, ALWAYS) /* Null in the first pass, */    \
  ARRAY(totals, lpk_accumulator, ALWAYS)        /* and this in the last. */
// clang-format on
