// A ulong that sorts as a number of any type does, for a key whose type the host cannot tell.
#pragma once

#include "core/float_bits.h"
#include "numbers/overloads.h"

#if LPK_RANKS_DESCENDING
#define LPK_RANK_OF_NAN 0
#else
#define LPK_RANK_OF_NAN ULONG_MAX
#endif

LPK_OVERLOAD ulong lpk_number_rank(ulong a) { return a; }
LPK_OVERLOAD ulong lpk_number_rank(uint a) { return a; }
LPK_OVERLOAD ulong lpk_number_rank(long a) { return (ulong)a ^ 1ul << 63; }
LPK_OVERLOAD ulong lpk_number_rank(int a) { return lpk_number_rank((long)a); }
LPK_OVERLOAD ulong lpk_number_rank(float a) {
  return isnan(a) ? LPK_RANK_OF_NAN : lpk_number_rank(lpk_order_uint(as_uint(a)));
}
#if LPK_FP64
LPK_OVERLOAD ulong lpk_number_rank(double a) {
  return isnan(a) ? LPK_RANK_OF_NAN : lpk_number_rank(lpk_order_ulong(as_ulong(a)));
}
#endif
