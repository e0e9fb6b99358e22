// Logarithms and powers for PoCL on x86, whose own take an item at a time. These have no branch and
// no table, so loops over them become vectors. Doubles are within 2 units in the last place, and
// floats are rounded from doubles.
#pragma once

#include "arch/instruction_sets.h"
#include "numbers/overloads.h"

#if LPK_AVX2 && LPK_FP64

#define LPK_FMA __builtin_fma
#define LPK_LN2_REST 0x1.abc9e3b39803fp-56  // What M_LN2 lacks.

// A number as the sum of two, of which `low` is far smaller.
typedef struct {
  double high;
  double low;
} lpk_long_double;

// `a` is 0, or not smaller than `b`.
LPK_INLINE lpk_long_double lpk_long_sum(double a, double b, double rest) {
  const lpk_long_double sum = {a + b, (a - (a + b)) + b + rest};
  return sum;
}

LPK_INLINE lpk_long_double lpk_long_product(lpk_long_double a, double high, double low) {
  const double rounded = a.high * high;
  const lpk_long_double product = {
      rounded, LPK_FMA(a.high, low, LPK_FMA(a.low, high, LPK_FMA(a.high, high, -rounded)))};
  return product;
}

// The sum of `terms[k]` times the `k`-th power of `x`, for an even `count` up to 12. Its even and
// odd terms do not wait for each other.
LPK_INLINE double lpk_series(double x, constant double* terms, int count) {
  double even = terms[count - 2], odd = terms[count - 1];
  LPK_UNROLL for (int k = 8; k >= 0; k -= 2) {  // LLVM may not know `count` yet as it unrolls.
    if (k + 2 >= count) continue;
    even = LPK_FMA(even, x * x, terms[k]);
    odd = LPK_FMA(odd, x * x, terms[k + 1]);
  }
  return LPK_FMA(odd, x, even);
}

constant double lpk_atanh_terms[] = {2. / 3,  2. / 5,  2. / 7,  2. / 9,  2. / 11, 2. / 13, 2. / 15,
                                     2. / 17, 2. / 19, 2. / 21, 2. / 23, 2. / 25, 2. / 27};
constant double lpk_exp_terms[] = {1. / 2,       1. / 6,        1. / 24,        1. / 120,
                                   1. / 720,     1. / 5040,     1. / 40320,     1. / 362880,
                                   1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800};

// Of a positive and finite `x`, to about that many `bits`: 34, 57 or 63. With m near 1 and
// s = (m - 1) / (m + 1), log(m) is 2 * atanh(s).
LPK_INLINE lpk_long_double lpk_long_log(double x, int bits) {
  const bool is_tiny = bits > 53 & x < DBL_MIN;
  const ulong word = as_ulong(is_tiny ? x * 0x1p54 : x);
  const ulong biased = (word - as_ulong(M_SQRT1_2) + as_ulong(1.)) >> 52;
  const double m = as_double(word - (biased << 52) + as_ulong(1.));
  const double exponent =
      as_double(as_ulong(0x1p52) + biased) - (0x1p52 + 1023) - (is_tiny ? 54 : 0);

  const double inverse = 1 / (m + 1);
  lpk_long_double s = {(m - 1) * inverse};
  const double q = s.high * s.high;
  if (bits < 53) {
    const lpk_long_double rough = {
        LPK_FMA(exponent, M_LN2, s.high * LPK_FMA(lpk_series(q, lpk_atanh_terms, 6), q, 2))};
    return rough;
  }

  s.low = LPK_FMA(-s.high, m - ((m + 1) - 1), LPK_FMA(-s.high, m + 1, m - 1)) * inverse;
  lpk_long_double part = {2 * s.high,
                          LPK_FMA(s.high * q, lpk_series(q, lpk_atanh_terms, 10), 2 * s.low)};
  if (bits > 57) {
    const lpk_long_double cube =
        lpk_long_product(lpk_long_product(s, s.high, s.low), s.high, s.low);
    const lpk_long_double third = lpk_long_product(cube, 2. / 3, 0x1.5555555555555p-55);
    const double series = lpk_series(q, lpk_atanh_terms + 1, 12);
    part =
        lpk_long_sum(2 * s.high, third.high, LPK_FMA(cube.high * q, series, 2 * s.low + third.low));
  }
  const lpk_long_double count = {exponent};
  const lpk_long_double whole = lpk_long_product(count, M_LN2, LPK_LN2_REST);
  const lpk_long_double sum = lpk_long_sum(whole.high, part.high, whole.low + part.low);
  return lpk_long_sum(sum.high, sum.low, 0);
}

// `usual` where `x` is positive and finite, and else what a logarithm gives.
LPK_INLINE double lpk_log_at_the_ends(double x, double usual) {
  return x > 0 & x < INFINITY ? usual : x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

LPK_INLINE double lpk_scaled_log(double x, double high, double low, bool is_precise) {
  const lpk_long_double scaled = lpk_long_product(lpk_long_log(x, is_precise ? 57 : 34), high, low);
  return lpk_log_at_the_ends(x, is_precise ? scaled.high + scaled.low : scaled.high);
}

LPK_INLINE double lpk_log_above_one(double x, bool is_precise) {
  const double sum = 1 + x;
  const lpk_long_double near = lpk_long_log(sum, is_precise ? 57 : 34);
  return x == 0 ? x : lpk_log_at_the_ends(sum, near.high + (near.low + (x - (sum - 1)) / sum));
}

LPK_INLINE double lpk_long_exp(lpk_long_double x, bool is_precise) {
  const double rounder = 0x1.8p52;  // Adding it leaves an integer in the low bits.
  const double high = x.high > 800 ? 800 : x.high < -800 ? -800 : x.high;
  const double rounded = LPK_FMA(high, M_LOG2E, rounder), count = rounded - rounder;
  const double r = LPK_FMA(-count, M_LN2, high);
  const double rest = LPK_FMA(-count, LPK_LN2_REST, high == x.high ? x.low : 0);
  const double series = lpk_series(r, lpk_exp_terms, is_precise ? 12 : 8);
  const lpk_long_double near = lpk_long_sum(1, r, r * r * series);
  const double part =
      near.high + (is_precise ? LPK_FMA(rest, near.high + near.low, near.low) : near.low);
  // In two steps, since 2^count need not be a double.
  const ulong biased = as_ulong(rounded) - as_ulong(rounder) + 2 * 1023;
  return part * as_double(biased / 2 << 52) * as_double((biased - biased / 2) << 52);
}

LPK_INLINE double lpk_power(double x, double y, bool is_precise) {
  const double base = __builtin_fabs(x);
  lpk_long_double logarithm = lpk_long_log(base, is_precise ? 63 : 34);
  logarithm.high = lpk_log_at_the_ends(base, logarithm.high);
  const double size = base == 1 ? 1 : lpk_long_exp(lpk_long_product(logarithm, y, 0), is_precise);
  const bool is_whole = __builtin_trunc(y) == y;
  const bool is_odd = is_whole & __builtin_trunc(y / 2) != y / 2;
  const double with_sign = is_odd ? __builtin_copysign(size, x) : size;
  return y == 0 ? 1 : x < 0 & base != INFINITY & !is_whole ? NAN : with_sign;
}

#define LPK_DECLARE_LOGARITHMS(T, is_precise)                                  \
  LPK_OVERLOAD T lpk_log(T x) {                                                \
    return lpk_log_at_the_ends(x, lpk_long_log(x, is_precise ? 57 : 34).high); \
  }                                                                            \
  LPK_OVERLOAD T lpk_log2(T x) {                                               \
    return lpk_scaled_log(x, M_LOG2E, 0x1.777d0ffda0d24p-56, is_precise);      \
  }                                                                            \
  LPK_OVERLOAD T lpk_log10(T x) {                                              \
    return lpk_scaled_log(x, M_LOG10E, 0x1.95355baaafad3p-57, is_precise);     \
  }                                                                            \
  LPK_OVERLOAD T lpk_log1p(T x) { return lpk_log_above_one(x, is_precise); }   \
  LPK_OVERLOAD T lpk_pow(T x, T y) { return lpk_power(x, y, is_precise); }     \
  LPK_UNARY_VECTORS(T, lpk_log, T)                                             \
  LPK_UNARY_VECTORS(T, lpk_log2, T)                                            \
  LPK_UNARY_VECTORS(T, lpk_log10, T)                                           \
  LPK_UNARY_VECTORS(T, lpk_log1p, T) LPK_BINARY_VECTORS(T, lpk_pow, T)
LPK_DECLARE_LOGARITHMS(double, true)
LPK_DECLARE_LOGARITHMS(float, false)

// PoCL's own macros lead to these names.
#define _cl_log(x) lpk_log(x)
#define _cl_log2(x) lpk_log2(x)
#define _cl_log10(x) lpk_log10(x)
#define _cl_log1p(x) lpk_log1p(x)
#define _cl_pow(x, y) lpk_pow(x, y)

#endif
