// The parameters of the select family; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_select(SOURCE, ARRAY, NUMBER, VALUE)                                \
  SOURCE(keys, key, ALWAYS)                                                                \
  NUMBER(inversion, uint) /* All ones to keep the items that are not flagged, else 0. */   \
  SOURCE(values, value, PACKS_VALUE)                                                       \
  SOURCE(offsets, offset, WITHIN_OFFSETS)                                                  \
  NUMBER(last_offset, ulong)                                                               \
  ARRAY(fault, const uint, WITHIN_OFFSETS) /* Not 0 if the offsets are known to be bad. */ \
  ARRAY(kept_keys, lpk_key, WRITES_KEYS)                                                   \
  ARRAY(kept, lpk_output, ALWAYS)                                                          \
  NUMBER(kept_capacity, ulong)                                                             \
  ARRAY(dropped, lpk_output, WRITES_DROPPED)                                               \
  NUMBER(dropped_capacity, ulong)                                                          \
  ARRAY(dropped_start, const ulong, WRITES_DROPPED) /* Where in `dropped`; null for 0. */  \
  ARRAY(bits, uchar, WRITES_BITS)                                                          \
  ARRAY(leads, uint2, STORE_LENGTH) /* See store.h. */
// clang-format on
