// Integer functions that are defined for every operand.
#pragma once

#include "numbers/overloads.h"

// What an integer is taken from to negate it. See host/src/expression/guards.hpp.
#ifdef LPK_GUARDS
#define LPK_ZERO lpk_unknown_zero()
#else
#define LPK_ZERO 0
#endif

// As in NumPy, a divisor of 0 gives 0, and the least integer over -1 wraps. Otherwise the quotient
// is C's, towards zero.
#define LPK_DECLARE_DIVISION(T, U, is_signed)                                               \
  LPK_OVERLOAD T lpk_divisor(T b) { return (b == 0) | (is_signed & (b == (T)-1)) ? 1 : b; } \
  LPK_OVERLOAD T lpk_quotient(T a, T b) {                                                   \
    const T quotient = a / lpk_divisor(b);                                                  \
    return b == 0 ? 0 : is_signed & (b == (T)-1) ? (T)(LPK_ZERO - (U)a) : quotient;         \
  }                                                                                         \
  LPK_OVERLOAD T lpk_remainder(T a, T b) { return a % lpk_divisor(b); }                     \
  LPK_BINARY_VECTORS(T, lpk_quotient, T)                                                    \
  LPK_BINARY_VECTORS(T, lpk_remainder, T)

// PoCL 3.1 takes `abs` of the least int to be below 2^31. NVIDIA's compiler would see `abs` in a
// test of `a < 0`.
#define LPK_DECLARE_INTEGER(T)                                                      \
  LPK_OVERLOAD u##T lpk_abs(T a) {                                                  \
    return (u##T)a > (u##T)1 << (8 * sizeof(T) - 1) ? LPK_ZERO - (u##T)a : (u##T)a; \
  }                                                                                 \
  LPK_UNARY_VECTORS(u##T, lpk_abs, T)                                               \
  LPK_DECLARE_DIVISION(T, u##T, true)                                               \
  LPK_DECLARE_DIVISION(u##T, u##T, false)
LPK_DECLARE_INTEGER(char)
LPK_DECLARE_INTEGER(short)
LPK_DECLARE_INTEGER(int)
LPK_DECLARE_INTEGER(long)
