// The numbers that every launch takes. The host includes this too.
#pragma once

// clang-format off
#define LPK_LAUNCH_NUMBERS(NUMBER)                                                         \
  NUMBER(epoch) NUMBER(patience) NUMBER(in_place) NUMBER(withheld) /* As in lpk_launch. */ \
  NUMBER(start) NUMBER(first_index)                                                        \
  NUMBER(size)  /* Items in this launch, if the device's length does not cut it short. */  \
  NUMBER(bound) /* The most that the length can be, */                                     \
  NUMBER(unit)  /* and the items that each 1 of it stands for. */                          \
  NUMBER(greatest) /* A greater length is a fault, and counts as 0. */                     \
  NUMBER(carry_in) NUMBER(carry_out) NUMBER(length) NUMBER(result) /* Byte offsets. */
// clang-format on
