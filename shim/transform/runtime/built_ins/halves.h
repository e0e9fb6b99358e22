// The functions on halves that are not the function on floats, rounded.

#define HALF_WITH_OUTPUT(N, name, SPACE)                     \
  BUILT_IN half##N name(half##N x, SPACE half##N* second) {  \
    float##N wide;                                           \
    const float##N first = name(convert_float##N(x), &wide); \
    *second = convert_half##N(wide);                         \
    return convert_half##N(first);                           \
  }
#define HALVES_WITH_OUTPUT(N, SPACE)                                         \
  HALF_WITH_OUTPUT(N, modf, SPACE)                                           \
  HALF_WITH_OUTPUT(N, sincos, SPACE)                                         \
  BUILT_IN half##N fract(half##N x, SPACE half##N* whole) {                  \
    float##N wide;                                                           \
    const half##N part = convert_half##N(fract(convert_float##N(x), &wide)); \
    *whole = convert_half##N(wide);                                          \
    return part == (half##N)1 ? (half##N)0x1.ffcp-1h : part;                 \
  }

// TRUTH is the type of a comparison.
#define HALVES(N, TRUTH)                                                                          \
  HALVES_WITH_OUTPUT(N, generic)                                                                  \
  HALVES_WITH_OUTPUT(N, private)                                                                  \
  HALVES_WITH_OUTPUT(N, local)                                                                    \
  HALVES_WITH_OUTPUT(N, global)                                                                   \
  BUILT_IN TRUTH isnormal(half##N x) {                                                            \
    return fabs(x) >= (half##N)HALF_MIN && fabs(x) <= (half##N)HALF_MAX;                          \
  }                                                                                               \
  BUILT_IN half##N nan(ushort##N code) { return as_half##N((ushort##N)(code | (ushort)0x7e00)); } \
  BUILT_IN half##N nextafter(half##N x, half##N y) {                                              \
    const short##N bits = as_short##N(x);                                                         \
    const short##N outward = bits + (short)1;                                                     \
    const short##N inward = bits - (short)1;                                                      \
    const half##N moved = (x < y) == (x > (half##N)0) ? as_half##N(outward) : as_half##N(inward); \
    const half##N stepped = x == (half##N)0 ? copysign((half##N)0x1p-24h, y) : moved;             \
    return x != x ? x : x < y || x > y ? stepped : y;                                             \
  }
HALVES(, int)
HALVES(2, short2)
HALVES(3, short3)
HALVES(4, short4)
HALVES(8, short8)
HALVES(16, short16)
