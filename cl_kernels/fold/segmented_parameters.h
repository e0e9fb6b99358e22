// The parameters that every segmented scan or reduction has; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_segmented(SOURCE, ARRAY, NUMBER, VALUE)                        \
  SOURCE(input, input, ALWAYS)                                                        \
  ARRAY(output, lpk_output, ALWAYS) /* A scan's starts with the launch. */            \
  VALUE(initial, lpk_output)        /* Also the total of an empty segment. */         \
  NUMBER(seeded, uint)              /* `initial` goes before each segment's items. */ \
  NUMBER(exclusive, uint)
// clang-format on
