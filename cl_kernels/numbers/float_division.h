// The correctly rounded quotient and root of floats. OpenCL lets a device be three units off in the
// last place, unless it takes an option. On one that does not, its own result is only an estimate,
// which the exact remainder corrects.
#pragma once

#include "numbers/overloads.h"
#include "numbers/rounding.h"

#ifdef LPK_DIVIDES_EXACTLY

LPK_OVERLOAD float lpk_divide(float a, float b) { return a / b; }
LPK_OVERLOAD float lpk_sqrt(float a) { return sqrt(a); }

#else

// The size of an ordinary float is digits * 2^exponent, with bit 23 the first digit.
typedef struct {
  uint digits;
  int exponent;
} lpk_float_parts;

LPK_INLINE lpk_float_parts lpk_parts_of(float a) {
  const int biased = as_uint(a) >> 23 & 0xff;
  const uint digits = (as_uint(a) & 0x7fffffu) | (uint)(biased != 0) << 23;
  const int zeros = clz(digits | 1) - 8;
  const lpk_float_parts parts = {digits << zeros | 0x800000u, max(biased, 1) - 150 - zeros};
  return parts;
}

// Finite, and not 0.
LPK_INLINE bool lpk_is_ordinary(float a) { return (as_uint(a) & 0x7fffffffu) - 1 < 0x7f7fffffu; }

// Beside 0, an infinity or NaN, only an ordinary float's sign counts.
LPK_INLINE float lpk_as_unit(float a) { return lpk_is_ordinary(a) ? copysign(1.0f, a) : a; }

LPK_OVERLOAD float lpk_divide(float a, float b) {
  const lpk_float_parts p = lpk_parts_of(a), q = lpk_parts_of(b);
  const float inverse = 1.0f / (float)q.digits;
  // Only the low bits of these products are kept, which is enough for so small a difference.
  const uint dividend = p.digits << 25;
  uint digits = (uint)((float)p.digits * inverse * 0x1p25f);
  digits += (int)rint((float)(int)(dividend - digits * q.digits) * inverse);
  const int rest = dividend - digits * q.digits;
  const uint size =
      lpk_rounded_bits(2 * digits + (rest > 0) - (rest < 0), p.exponent - q.exponent - 26, 23, 127);
  return lpk_is_ordinary(a) & lpk_is_ordinary(b)
             ? as_float(size | ((as_uint(a) ^ as_uint(b)) & 0x80000000u))
             : lpk_as_unit(a) / lpk_as_unit(b);
}

LPK_OVERLOAD float lpk_sqrt(float a) {
  const lpk_float_parts p = lpk_parts_of(a);
  const int shift = 26 - (p.exponent & 1);
  const uint square = p.digits << shift;
  const float estimate = sqrt((float)p.digits * (float)(1 << shift));
  uint digits = (uint)estimate;
  digits += (int)rint((float)(int)(square - digits * digits) / (2 * estimate));
  const int rest = square - digits * digits;
  const uint size =
      lpk_rounded_bits(2 * digits + (rest > 0) - (rest < 0), (p.exponent - shift) / 2 - 1, 23, 127);
  return !lpk_is_ordinary(a) ? sqrt(a) : as_int(a) < 0 ? NAN : as_float(size);
}

#endif

LPK_BINARY_VECTORS(float, lpk_divide, float)
LPK_UNARY_VECTORS(float, lpk_sqrt, float)
