// Rounding exact digits to a float or a double, to nearest even, with integers alone.
#pragma once

#include "core/prelude.h"

// The last bit stays set if any that fell off was, which is all that rounding needs of them.
LPK_INLINE ulong lpk_sticky_shift(ulong digits, int count) {
  return count > 63 ? digits != 0 : digits >> count | (digits >> count << count != digits);
}

// The bits of digits * 2^exponent, in a format with that many bits of fraction and that bias.
LPK_INLINE ulong lpk_rounded_bits(ulong digits, int exponent, int fraction, int bias) {
  if (digits == 0) return 0;
  const int zeros = clz(digits), biased = exponent - zeros + 63 + bias, spare = 63 - fraction;
  if (biased > 2 * bias) return (ulong)(2 * bias + 1) << fraction;
  digits = lpk_sticky_shift(digits << zeros, max(1 - biased, 0));
  const ulong kept = digits >> spare, middle = 1ul << (spare - 1);
  const bool rounds_up = (digits & (2 * middle - 1)) + (kept & 1) > middle;
  // The first digit adds one to the exponent.
  return ((ulong)max(biased - 1, 0) << fraction) + kept + rounds_up;
}
