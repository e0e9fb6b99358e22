// IEEE 754 doubles, rounded to nearest even, for a device without fp64. Each is a ulong of its
// bits, as in core/float_bits.h.
#pragma once

#include "core/float_bits.h"
#include "numbers/rounding.h"

#define LPK_SOFT_SIGN 0x8000000000000000ul
#define LPK_SOFT_INFINITY 0x7ff0000000000000ul
#define LPK_SOFT_NAN 0x7ff8000000000000ul
#define LPK_SOFT_ONE 0x3ff0000000000000ul
#define LPK_SOFT_WHOLE 0x4330000000000000ul  // 2^52, from which on no double has a fraction.

// The size of a finite double that is not 0 is digits * 2^exponent, with bit 52 the first digit.
typedef struct {
  ulong digits;
  int exponent;
} lpk_soft;

LPK_INLINE lpk_soft lpk_soft_open(ulong a) {
  const int biased = a >> 52 & 0x7ff;
  const ulong digits = (a & 0xffffffffffffful) | (ulong)(biased != 0) << 52;
  const int zeros = clz(digits) - 11;
  const lpk_soft opened = {digits << zeros, max(biased, 1) - 1075 - zeros};
  return opened;
}

LPK_INLINE ulong lpk_soft_close(ulong sign, ulong digits, int exponent) {
  return (sign & LPK_SOFT_SIGN) | lpk_rounded_bits(digits, exponent, 52, 1023);
}

LPK_INLINE ulong lpk_soft_fabs(ulong a) { return lpk_magnitude_ulong(a); }
LPK_INLINE int lpk_soft_signbit(ulong a) { return a >> 63; }
LPK_INLINE int lpk_soft_isnan(ulong a) { return lpk_soft_fabs(a) > LPK_SOFT_INFINITY; }
LPK_INLINE int lpk_soft_isinf(ulong a) { return lpk_soft_fabs(a) == LPK_SOFT_INFINITY; }
LPK_INLINE int lpk_soft_isfinite(ulong a) { return lpk_soft_fabs(a) < LPK_SOFT_INFINITY; }

LPK_INLINE ulong lpk_soft_fmin(ulong a, ulong b) {
  return (lpk_compare_ulong(b, a) < 0) | lpk_soft_isnan(a) ? b : a;
}
LPK_INLINE ulong lpk_soft_fmax(ulong a, ulong b) {
  return (lpk_compare_ulong(b, a) > 0) | lpk_soft_isnan(a) ? b : a;
}
LPK_INLINE ulong lpk_soft_clamp(ulong a, ulong low, ulong high) {
  return lpk_soft_fmin(lpk_soft_fmax(a, low), high);
}

LPK_INLINE ulong lpk_soft_copysign(ulong a, ulong sign) {
  return lpk_magnitude_ulong(a) | (sign & LPK_SOFT_SIGN);
}

static ulong lpk_soft_add(ulong a, ulong b) {
  const bool in_order = lpk_magnitude_ulong(a) >= lpk_magnitude_ulong(b);
  const ulong large = in_order ? a : b, small = in_order ? b : a;
  const bool cancels = (a ^ b) == LPK_SOFT_SIGN;
  if (lpk_magnitude_ulong(large) >= LPK_SOFT_INFINITY) return cancels ? LPK_SOFT_NAN : large;
  if (cancels || lpk_magnitude_ulong(small) == 0) return cancels ? 0 : large;
  const lpk_soft p = lpk_soft_open(large), q = lpk_soft_open(small);
  const ulong added = lpk_sticky_shift(q.digits << 10, p.exponent - q.exponent);
  return lpk_soft_close(large, (p.digits << 10) + ((long)(a ^ b) < 0 ? -added : added),
                        p.exponent - 10);
}

LPK_INLINE ulong lpk_soft_subtract(ulong a, ulong b) { return lpk_soft_add(a, lpk_negated(b)); }

static ulong lpk_soft_multiply(ulong a, ulong b) {
  const ulong large = max(lpk_magnitude_ulong(a), lpk_magnitude_ulong(b));
  const ulong small = min(lpk_magnitude_ulong(a), lpk_magnitude_ulong(b));
  if (large >= LPK_SOFT_INFINITY) return lpk_soft_copysign(small ? large : LPK_SOFT_NAN, a ^ b);
  if (small == 0) return lpk_soft_copysign(0, a ^ b);
  const lpk_soft p = lpk_soft_open(a), q = lpk_soft_open(b);
  const ulong left = p.digits << 11, right = q.digits << 11;
  return lpk_soft_close(a ^ b, mul_hi(left, right) | (left * right != 0),
                        p.exponent + q.exponent + 42);
}

static ulong lpk_soft_quotient(ulong a, ulong b) {
  const ulong above = lpk_magnitude_ulong(a), below = lpk_magnitude_ulong(b);
  const bool is_large = above == LPK_SOFT_INFINITY || below == 0;
  const bool is_small = above == 0 || below == LPK_SOFT_INFINITY;
  if (max(above, below) > LPK_SOFT_INFINITY || (is_large && is_small)) return LPK_SOFT_NAN;
  if (is_large || is_small) return lpk_soft_copysign(is_large ? LPK_SOFT_INFINITY : 0, a ^ b);
  const lpk_soft p = lpk_soft_open(a), q = lpk_soft_open(b);
  ulong digits = 0, rest = p.digits;
  LPK_DONT_UNROLL for (int k = 0; k < 57; ++k, rest <<= 1) {
    digits = digits << 1 | (rest >= q.digits);
    rest -= rest >= q.digits ? q.digits : 0;
  }
  return lpk_soft_close(a ^ b, digits | (rest != 0), p.exponent - q.exponent - 56);
}

static ulong lpk_soft_fmod(ulong a, ulong b) {
  const ulong above = lpk_magnitude_ulong(a), below = lpk_magnitude_ulong(b);
  if (above >= LPK_SOFT_INFINITY || below > LPK_SOFT_INFINITY || below == 0) return LPK_SOFT_NAN;
  if (above < below) return a;
  const lpk_soft p = lpk_soft_open(a), q = lpk_soft_open(b);
  ulong rest = p.digits;
  LPK_DONT_UNROLL for (int k = p.exponent; k >= q.exponent; --k) {
    rest = (rest >= q.digits ? rest - q.digits : rest) << 1;
  }
  return lpk_soft_close(a, rest >> 1, q.exponent);
}

static ulong lpk_soft_sqrt(ulong a) {
  if (lpk_magnitude_ulong(a) == 0 || a == LPK_SOFT_INFINITY) return a;
  if (a > LPK_SOFT_INFINITY) return LPK_SOFT_NAN;
  const lpk_soft p = lpk_soft_open(a);
  const int odd = p.exponent & 1;
  ulong unread = p.digits << (10 + odd), root = 0, rest = 0;
  LPK_DONT_UNROLL for (int k = 0; k < 56; ++k, unread <<= 2) {
    rest = rest << 2 | unread >> 62;
    const ulong step = root << 2 | 1;
    root = root << 1 | (rest >= step);
    rest -= rest >= step ? step : 0;
  }
  return lpk_soft_close(0, root | (rest != 0), (p.exponent - odd) / 2 - 29);
}

LPK_INLINE ulong lpk_soft_trunc(ulong a) {
  const int spare = 1075 - (int)(a >> 52 & 0x7ff);
  return spare <= 0 ? a : spare > 52 ? a & LPK_SOFT_SIGN : a >> spare << spare;
}

LPK_INLINE ulong lpk_soft_floor(ulong a) {
  const ulong cut = lpk_soft_trunc(a);
  return cut != a && (long)a < 0 ? lpk_soft_subtract(cut, LPK_SOFT_ONE) : cut;
}

LPK_INLINE ulong lpk_soft_ceil(ulong a) { return lpk_negated(lpk_soft_floor(lpk_negated(a))); }

LPK_INLINE ulong lpk_soft_rint(ulong a) {
  if (lpk_magnitude_ulong(a) >= LPK_SOFT_WHOLE) return a;
  const ulong raised = lpk_soft_add(lpk_magnitude_ulong(a), LPK_SOFT_WHOLE);
  return lpk_soft_copysign(lpk_soft_subtract(raised, LPK_SOFT_WHOLE), a);
}

// Ties go away from zero. Just under a half is added, so that no smaller fraction is carried.
LPK_INLINE ulong lpk_soft_round(ulong a) {
  return lpk_soft_trunc(lpk_soft_add(a, lpk_soft_copysign(0x3fdffffffffffffful, a)));
}

LPK_INLINE float lpk_soft_to_float(ulong a) {
  const lpk_soft p = lpk_soft_open(a);
  const uint size =
      lpk_soft_isnan(a) ? 0x7fc00000u : lpk_rounded_bits(p.digits, p.exponent, 23, 127);
  return as_float(size | (uint)(a >> 63) << 31);
}

// The casts of numbers/casts.h.

LPK_INLINE ulong lpk_soft_to_ulong(ulong a) {
  const lpk_soft p = lpk_soft_open(a);
  const bool is_negative = (long)a < 0;
  if (lpk_soft_isnan(a) | (is_negative & (p.exponent > 10))) return LPK_SOFT_SIGN;
  if (p.exponent > 11) return 0;
  const ulong size = p.exponent >= 0 ? p.digits << p.exponent : p.digits >> min(-p.exponent, 63);
  return is_negative ? -size : size;
}

LPK_INLINE long lpk_soft_to_long(ulong a) {
  return lpk_soft_fabs(a) < 0x43e0000000000000ul ? (long)lpk_soft_to_ulong(a) : LONG_MIN;
}

LPK_INLINE uint lpk_soft_to_uint(ulong a) { return lpk_soft_to_long(a); }

LPK_INLINE int lpk_soft_to_int(ulong a) {
  const long whole = lpk_soft_to_long(a);
  return whole == (int)whole ? (int)whole : INT_MIN;
}
