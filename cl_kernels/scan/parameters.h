// The parameters of a scan; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_scan(SOURCE, ARRAY, NUMBER, VALUE)                            \
  SOURCE(input, input, ALWAYS)                                                       \
  ARRAY(output, lpk_written, ALWAYS) /* The launch's part, or all if it scatters. */ \
  NUMBER(capacity, ulong)                                                            \
  VALUE(initial, lpk_output)                                                         \
  NUMBER(seeded, uint) /* `initial` goes before the items. */                        \
  NUMBER(exclusive, uint)
// clang-format on
