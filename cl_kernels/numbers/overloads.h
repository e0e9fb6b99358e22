// Extending functions of scalars to vectors.
#pragma once

#include "core/prelude.h"

// Each extends `f`, of one or two scalars `T` to an `R`, to vectors. The host defines
// LPK_USES_VECTORS only where the user's code has one, so other programs do not parse them.
#ifdef LPK_USES_VECTORS

#define LPK_EACH_WIDTH(F, R, f, T) \
  F(2, lo, hi, R, f, T)            \
  F(3, xy, z, R, f, T) F(4, lo, hi, R, f, T) F(8, lo, hi, R, f, T) F(16, lo, hi, R, f, T)

#define LPK_UNARY_WIDTH(n, first, rest, R, f, T) \
  LPK_OVERLOAD R##n f(T##n a) { return (R##n)(f(a.first), f(a.rest)); }
#define LPK_BINARY_WIDTH(n, first, rest, R, f, T) \
  LPK_OVERLOAD R##n f(T##n a, T##n b) { return (R##n)(f(a.first, b.first), f(a.rest, b.rest)); }

#define LPK_UNARY_VECTORS(R, f, T) LPK_EACH_WIDTH(LPK_UNARY_WIDTH, R, f, T)
#define LPK_BINARY_VECTORS(R, f, T) LPK_EACH_WIDTH(LPK_BINARY_WIDTH, R, f, T)

#else
#define LPK_UNARY_VECTORS(R, f, T)
#define LPK_BINARY_VECTORS(R, f, T)
#endif
