// Floats to integers, towards zero. Out of range, where C leaves the result to the device, it is
// NumPy's on an x86. A narrower integer is the low bits of the int.
#pragma once

#include "numbers/overloads.h"

#define LPK_DECLARE_CASTS(T)                                                            \
  LPK_OVERLOAD int lpk_to_int(T a) { return fabs(a) < 0x1p31f ? (int)a : INT_MIN; }     \
  LPK_OVERLOAD long lpk_to_long(T a) { return fabs(a) < 0x1p63f ? (long)a : LONG_MIN; } \
  LPK_OVERLOAD ulong lpk_to_ulong(T a) {                                                \
    const bool is_large = a >= 0x1p63f;                                                 \
    return (ulong)lpk_to_long(is_large ? a - 0x1p63f : a) ^ (ulong)is_large << 63;      \
  }                                                                                     \
  LPK_UNARY_VECTORS(int, lpk_to_int, T)                                                 \
  LPK_UNARY_VECTORS(uint, lpk_to_uint, T)                                               \
  LPK_UNARY_VECTORS(long, lpk_to_long, T)                                               \
  LPK_UNARY_VECTORS(ulong, lpk_to_ulong, T)

// The low bits of the long, without 64-bit arithmetic, which vector units and GPUs lack.
LPK_OVERLOAD uint lpk_to_uint(float a) {
  const uint digits = as_uint(a) | 0x800000u, shift = (as_uint(a) >> 23 & 0xff) - 150;
  const uint size = shift < 32 ? (digits & 0xffffffu) << shift : 0;
  return fabs(a) < 0x1p31f ? (uint)(int)a : as_int(a) < 0 ? -size : size;
}
LPK_DECLARE_CASTS(float)

#if LPK_FP64
LPK_OVERLOAD uint lpk_to_uint(double a) { return fabs(a) < 0x1p63f ? (uint)(long)a : 0; }
LPK_DECLARE_CASTS(double)
#endif
