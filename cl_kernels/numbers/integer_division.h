// Integer division for every divisor. As in NumPy, 0 gives 0, and the least integer over -1 wraps.
// Otherwise the quotient is C's, towards zero.
#pragma once

#include "numbers/overloads.h"

#define LPK_DECLARE_DIVISION(T, U, is_signed)                                               \
  LPK_OVERLOAD T lpk_divisor(T b) { return (b == 0) | (is_signed & (b == (T)-1)) ? 1 : b; } \
  LPK_OVERLOAD T lpk_quotient(T a, T b) {                                                   \
    const T quotient = a / lpk_divisor(b);                                                  \
    return b == 0 ? 0 : is_signed & (b == (T)-1) ? (T) - (U)a : quotient;                   \
  }                                                                                         \
  LPK_OVERLOAD T lpk_remainder(T a, T b) { return a % lpk_divisor(b); }                     \
  LPK_BINARY_VECTORS(T, lpk_quotient, T)                                                    \
  LPK_BINARY_VECTORS(T, lpk_remainder, T)

#define LPK_DECLARE_DIVISIONS(T) \
  LPK_DECLARE_DIVISION(T, u##T, true) LPK_DECLARE_DIVISION(u##T, u##T, false)
LPK_DECLARE_DIVISIONS(char)
LPK_DECLARE_DIVISIONS(short)
LPK_DECLARE_DIVISIONS(int)
LPK_DECLARE_DIVISIONS(long)
