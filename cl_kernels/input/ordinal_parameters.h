// The parameters of input/ordinal.h; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_ordinal(NUMBER)                                   \
  NUMBER(flip, ulong)     /* The measure's bits that are turned over. */ \
  NUMBER(infinity, ulong) /* The bits of a float's. */                   \
  NUMBER(first_bit, uint) NUMBER(mask, ulong) /* Of a range of bits, once shifted down. */
// clang-format on
