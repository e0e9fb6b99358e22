// In Intel's GPU driver 22.43, round(-0.0) is +0.0, and so is ceil(-0.5) for a double.
#pragma once

#include "numbers/overloads.h"

#define LPK_KEEP_SIGN(f, T)                                        \
  LPK_OVERLOAD T lpk_signed_##f(T a) { return copysign(f(a), a); } \
  LPK_UNARY_VECTORS(T, lpk_signed_##f, T)
LPK_KEEP_SIGN(ceil, float)
LPK_KEEP_SIGN(round, float)
#if LPK_FP64
LPK_KEEP_SIGN(ceil, double)
LPK_KEEP_SIGN(round, double)
#endif

#define ceil(a) lpk_signed_ceil(a)
#define round(a) lpk_signed_round(a)
