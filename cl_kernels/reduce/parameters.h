// The parameters of a reduction; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_reduce(SOURCE, ARRAY, NUMBER, VALUE)         \
  SOURCE(input, input, ALWAYS)                                      \
  ARRAY(partials, lpk_total, ALWAYS) /* One for each work-group. */ \
  NUMBER(partial_count, uint)                                       \
  VALUE(initial, lpk_output)                                        \
  NUMBER(seeded, uint) /* `initial` goes before the items. If not, it is the result of none. */
// clang-format on
