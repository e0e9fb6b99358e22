// An item's ordinal: an unsigned integer that sorts as the item is to be sorted. It is made from
// the item's measure, a scalar that is the item itself or the expression "measure". Both zeros have
// one ordinal, and every NaN the highest, whichever way the others go.
#pragma once

#include "launch/launch.h"

#if LPK_LONG_MEASURES
typedef ulong lpk_ordinal;
#else
typedef uint lpk_ordinal;
#endif

#define LPK_DIGIT_BITS 8
#define LPK_BINS 256

#if LPK_COMPUTES_MEASURE

#define LPK_SIGNATURE_measure \
  LPK_INLINE lpk_measure_seen lpk_measured(const lpk_bindings* lpk_bound, const lpk_key_seen x)
LPK_SIGNATURE_measure;

LPK_INLINE lpk_measure lpk_measure_of(const lpk_launch* launch, lpk_key item) {
  return lpk_encode_measure(lpk_measured(launch->bound, lpk_decode_key(item)));
}

#else

LPK_INLINE lpk_measure lpk_measure_of(const lpk_launch* launch, lpk_key item) {
  const union {
    lpk_key item;
    lpk_measure measure;
  } same = {item};
  return same.measure;
}

#endif

// See input/ordinal_parameters.h.
LPK_INLINE lpk_ordinal lpk_make_ordinal(const lpk_launch* launch, ulong flip, ulong infinity,
                                        uint first_bit, ulong mask, lpk_key item) {
  const lpk_ordinal bits = lpk_measure_of(launch, item) ^ (lpk_ordinal)flip;
  if (LPK_MEASURES_BITS) return bits >> first_bit & (lpk_ordinal)mask;
  if (!LPK_MEASURES_FLOATS) return bits;
  const lpk_ordinal sign = (lpk_ordinal)1 << (8 * sizeof(lpk_measure) - 1);
  const lpk_ordinal magnitude = bits & ~sign;
  // With masks, since a CPU's compiler would branch on the sign.
  const lpk_ordinal negative = -(bits / sign);
  const lpk_ordinal is_nan = -(lpk_ordinal)(magnitude > (lpk_ordinal)infinity);
  return (sign + (magnitude ^ negative) - negative | is_nan) & (sign | (sign - 1));
}

// The same for any job that has LPK_PARAMETERS_ordinal.
#define LPK_ORDINAL_OF(job, item)                                                               \
  lpk_make_ordinal(&(job)->launch, (job)->flip, (job)->infinity, (job)->first_bit, (job)->mask, \
                   item)

LPK_INLINE uint lpk_digit_of(lpk_ordinal ordinal, uint digit) {
  return (uint)(ordinal >> LPK_DIGIT_BITS * digit) % LPK_BINS;
}
