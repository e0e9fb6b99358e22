// The parameters of scans and reductions whose heads are flagged from keys; see launch/job.h.
#pragma once

#include "fold/segmented_parameters.h"

// clang-format off
#define LPK_PARAMETERS_by_key(SOURCE, ARRAY, NUMBER, VALUE)                    \
  LPK_PARAMETERS_segmented(SOURCE, ARRAY, NUMBER, VALUE)                       \
  SOURCE(keys, key, ALWAYS)                                                    \
  NUMBER(inversion, uint) /* All ones if the unflagged items are the heads. */ \
  ARRAY(first_keys, lpk_key, WRITES_KEYS)                                      \
  NUMBER(capacity, ulong) /* Of a reduction's outputs. */
// clang-format on
