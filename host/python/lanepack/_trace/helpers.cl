// What the OpenCL C of traced functions calls. It follows lanepack's own kernel code.

// The nearest half, ties to even. Adding a number 2^13 times as large drops the spare digits.
LPK_INLINE float lpk_traced_half(float number) {
  const float size = as_float(as_uint(number) & 0x7fffffffu);
  const float leading = as_float(as_uint(number) & 0x7f800000u);
  const float large = (leading > 0x1p-14f ? leading : 0x1p-14f) * 0x1p13f;
  const float rounded = size >= 65520.0f ? INFINITY : size + large - large;
  return as_float(as_uint(rounded) | (as_uint(number) & 0x80000000u));
}

LPK_INLINE float lpk_traced_bfloat16(float number) {
  return lpk_bfloat16_to_float(lpk_float_to_bfloat16(number));
}

// Its low bits are the power in any narrower type, signed or not.
LPK_INLINE ulong lpk_traced_power(ulong base, ulong exponent) {
  ulong power = 1;
  for (; exponent != 0; exponent >>= 1, base *= base) power *= exponent & 1 ? base : 1;
  return power;
}

// The place of the last of `size` ascending entries that is not above `item`, or else 0.
#define LPK_TRACED_SEARCH(type)                                                                \
  LPK_INLINE long lpk_traced_search_##type(global const type* entries, long size, type item) { \
    long first = 0;                                                                            \
    for (; size > 1; size -= size / 2) {                                                       \
      if (entries[first + size / 2] <= item) first += size / 2;                                \
    }                                                                                          \
    return first;                                                                              \
  }
LPK_TRACED_SEARCH(uint)
LPK_TRACED_SEARCH(ulong)
