// The parameters of repeat; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_repeat(SOURCE, ARRAY, NUMBER, VALUE)                                 \
  SOURCE(input, input, ALWAYS)                                                              \
  SOURCE(offsets, offset, ALWAYS) /* Where each item's copies begin, and the last's end. */ \
  NUMBER(items, ulong) ARRAY(counted, const ulong, ALWAYS) /* Null, or a lower number. */   \
  ARRAY(total, const ulong, ALWAYS) /* Of the counts; all ones if one is negative. */       \
  ARRAY(output, lpk_input, ALWAYS)                                                          \
  ARRAY(bounds, ulong, ALWAYS) /* See lpk_find_bounds. */                                   \
  ARRAY(fault, uint, ALWAYS)
// clang-format on
