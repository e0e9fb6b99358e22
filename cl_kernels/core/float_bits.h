// Floats as their bits, for devices that flush subnormals or lack fp64. The host puts these in
// place of the user's comparisons; see host/src/expression/item_comparisons.cpp.
#pragma once

#include "core/prelude.h"

// An order is a signed integer that sorts as the float does, with both zeros equal. A comparison
// is -1, 0, 1 or NaN, and so compares with 0 as `a` does with `b`.
#define LPK_DECLARE_ORDER(bits, order, infinity)                                               \
  LPK_INLINE bits lpk_magnitude_##bits(bits a) { return a << 1 >> 1; }                         \
  LPK_INLINE order lpk_order_##bits(bits a) {                                                  \
    return (order)a < 0 ? -(order)lpk_magnitude_##bits(a) : (order)a;                          \
  }                                                                                            \
  LPK_INLINE float lpk_compare_##bits(bits a, bits b) {                                        \
    const order left = lpk_order_##bits(a), right = lpk_order_##bits(b);                       \
    const float sign = left < right ? -1.0f : left > right ? 1.0f : 0.0f;                      \
    return (lpk_magnitude_##bits(a) > infinity) | (lpk_magnitude_##bits(b) > infinity) ? NAN   \
                                                                                       : sign; \
  }
LPK_DECLARE_ORDER(uint, int, 0x7f800000u)
LPK_DECLARE_ORDER(ulong, long, 0x7ff0000000000000ul)

#if !LPK_FP64

LPK_INLINE ulong lpk_negated(ulong bits) { return bits ^ 1ul << 63; }

// Of a double that is stored as either.
LPK_OVERLOAD ulong lpk_bits(ulong bits) { return bits; }
LPK_OVERLOAD ulong lpk_bits(lpk_double_without_fp64 held) { return held.lp_bits; }

// The bits of the nearest double, ties to even.
#define LPK_WIDEN LPK_OVERLOAD ulong lpk_widen

LPK_WIDEN(ulong number) {
  const ulong zeros = clz(number);
  const ulong digits = number << zeros % 64;
  const bool rounds_up = (digits & 0x7ff) + (digits >> 11 & 1) > 0x400;
  // The leading digit adds one to the exponent.
  return number == 0 ? 0 : ((1085 - zeros) << 52) + (digits >> 11) + rounds_up;
}

LPK_WIDEN(long number) {
  return number < 0 ? lpk_negated(lpk_widen(-(ulong)number)) : lpk_widen((ulong)number);
}

LPK_WIDEN(lpk_double_without_fp64 held) { return held.lp_bits; }
LPK_WIDEN(uint number) { return lpk_widen((ulong)number); }
LPK_WIDEN(int number) { return lpk_widen((long)number); }

LPK_WIDEN(float number) {
  const ulong magnitude = lpk_magnitude_uint(as_uint(number));
  const ulong bits = magnitude == 0 ? 0
                     : magnitude < 0x800000
                         ? lpk_widen(magnitude) - (149ul << 52)
                         : (magnitude << 29) + ((magnitude < 0x7f800000 ? 896ul : 1792ul) << 52);
  return as_int(number) < 0 ? lpk_negated(bits) : bits;
}

#endif
