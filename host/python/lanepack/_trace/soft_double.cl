// IEEE 754 doubles, rounded to nearest even, for traced functions on a device without fp64. Each is
// a ulong of its bits, as in cl_kernels/float_bits.h.

#define LPK_SOFT_SIGN 0x8000000000000000ul
#define LPK_SOFT_INFINITY 0x7ff0000000000000ul
#define LPK_SOFT_NAN 0x7ff8000000000000ul
#define LPK_SOFT_ONE 0x3ff0000000000000ul
#define LPK_SOFT_WHOLE 0x4330000000000000ul  // 2^52, from which on no double has a fraction.

// The size of a finite double that is not 0 is digits * 2^exponent, with bit 52 the first digit.
typedef struct {
  ulong digits;
  int exponent;
} lpk_soft;

LPK_INLINE lpk_soft lpk_soft_open(ulong a) {
  const int biased = a >> 52 & 0x7ff;
  const ulong digits = (a & 0xffffffffffffful) | (ulong)(biased != 0) << 52;
  const int zeros = clz(digits) - 11;
  const lpk_soft opened = {digits << zeros, max(biased, 1) - 1075 - zeros};
  return opened;
}

// The last bit stays set if any that fell off was, which is all that rounding needs of them.
LPK_INLINE ulong lpk_soft_shift(ulong digits, int count) {
  return count > 63 ? digits != 0 : digits >> count | (digits >> count << count != digits);
}

// The bits of digits * 2^exponent, in a format with that many bits of fraction and that bias.
LPK_INLINE ulong lpk_soft_round(ulong digits, int exponent, int fraction, int bias) {
  if (digits == 0) return 0;
  const int zeros = clz(digits), biased = exponent - zeros + 63 + bias, spare = 63 - fraction;
  if (biased > 2 * bias) return (ulong)(2 * bias + 1) << fraction;
  digits = lpk_soft_shift(digits << zeros, max(1 - biased, 0));
  const ulong kept = digits >> spare, middle = 1ul << (spare - 1);
  const bool rounds_up = (digits & (2 * middle - 1)) + (kept & 1) > middle;
  // The first digit adds one to the exponent.
  return ((ulong)max(biased - 1, 0) << fraction) + kept + rounds_up;
}

LPK_INLINE ulong lpk_soft_close(ulong sign, ulong digits, int exponent) {
  return (sign & LPK_SOFT_SIGN) | lpk_soft_round(digits, exponent, 52, 1023);
}

LPK_INLINE ulong lpk_soft_copysign(ulong a, ulong sign) {
  return lpk_magnitude_ulong(a) | (sign & LPK_SOFT_SIGN);
}

static ulong lpk_soft_add(ulong a, ulong b) {
  const bool in_order = lpk_magnitude_ulong(a) >= lpk_magnitude_ulong(b);
  const ulong large = in_order ? a : b, small = in_order ? b : a;
  const bool cancels = (a ^ b) == LPK_SOFT_SIGN;
  if (lpk_magnitude_ulong(large) >= LPK_SOFT_INFINITY) return cancels ? LPK_SOFT_NAN : large;
  if (cancels || lpk_magnitude_ulong(small) == 0) return cancels ? 0 : large;
  const lpk_soft p = lpk_soft_open(large), q = lpk_soft_open(small);
  const ulong added = lpk_soft_shift(q.digits << 10, p.exponent - q.exponent);
  return lpk_soft_close(large, (p.digits << 10) + ((long)(a ^ b) < 0 ? -added : added),
                        p.exponent - 10);
}

static ulong lpk_soft_multiply(ulong a, ulong b) {
  const ulong large = max(lpk_magnitude_ulong(a), lpk_magnitude_ulong(b));
  const ulong small = min(lpk_magnitude_ulong(a), lpk_magnitude_ulong(b));
  if (large >= LPK_SOFT_INFINITY) return lpk_soft_copysign(small ? large : LPK_SOFT_NAN, a ^ b);
  if (small == 0) return lpk_soft_copysign(0, a ^ b);
  const lpk_soft p = lpk_soft_open(a), q = lpk_soft_open(b);
  const ulong left = p.digits << 11, right = q.digits << 11;
  return lpk_soft_close(a ^ b, mul_hi(left, right) | (left * right != 0),
                        p.exponent + q.exponent + 42);
}

static ulong lpk_soft_quotient(ulong a, ulong b) {
  const ulong above = lpk_magnitude_ulong(a), below = lpk_magnitude_ulong(b);
  const bool is_large = above == LPK_SOFT_INFINITY || below == 0;
  const bool is_small = above == 0 || below == LPK_SOFT_INFINITY;
  if (max(above, below) > LPK_SOFT_INFINITY || (is_large && is_small)) return LPK_SOFT_NAN;
  if (is_large || is_small) return lpk_soft_copysign(is_large ? LPK_SOFT_INFINITY : 0, a ^ b);
  const lpk_soft p = lpk_soft_open(a), q = lpk_soft_open(b);
  ulong digits = 0, rest = p.digits;
  LPK_DONT_UNROLL for (int k = 0; k < 57; ++k, rest <<= 1) {
    digits = digits << 1 | (rest >= q.digits);
    rest -= rest >= q.digits ? q.digits : 0;
  }
  return lpk_soft_close(a ^ b, digits | (rest != 0), p.exponent - q.exponent - 56);
}

static ulong lpk_soft_rest(ulong a, ulong b) {
  const ulong above = lpk_magnitude_ulong(a), below = lpk_magnitude_ulong(b);
  if (above >= LPK_SOFT_INFINITY || below > LPK_SOFT_INFINITY || below == 0) return LPK_SOFT_NAN;
  if (above < below) return a;
  const lpk_soft p = lpk_soft_open(a), q = lpk_soft_open(b);
  ulong rest = p.digits;
  LPK_DONT_UNROLL for (int k = p.exponent; k >= q.exponent; --k) {
    rest = (rest >= q.digits ? rest - q.digits : rest) << 1;
  }
  return lpk_soft_close(a, rest >> 1, q.exponent);
}

static ulong lpk_soft_sqrt(ulong a) {
  if (lpk_magnitude_ulong(a) == 0 || a == LPK_SOFT_INFINITY) return a;
  if (a > LPK_SOFT_INFINITY) return LPK_SOFT_NAN;
  const lpk_soft p = lpk_soft_open(a);
  const int odd = p.exponent & 1;
  ulong unread = p.digits << (10 + odd), root = 0, rest = 0;
  LPK_DONT_UNROLL for (int k = 0; k < 56; ++k, unread <<= 2) {
    rest = rest << 2 | unread >> 62;
    const ulong step = root << 2 | 1;
    root = root << 1 | (rest >= step);
    rest -= rest >= step ? step : 0;
  }
  return lpk_soft_close(0, root | (rest != 0), (p.exponent - odd) / 2 - 29);
}

LPK_INLINE ulong lpk_soft_trunc(ulong a) {
  const int spare = 1075 - (int)(a >> 52 & 0x7ff);
  return spare <= 0 ? a : spare > 52 ? a & LPK_SOFT_SIGN : a >> spare << spare;
}

LPK_INLINE ulong lpk_soft_floor(ulong a) {
  const ulong cut = lpk_soft_trunc(a);
  return cut != a && (long)a < 0 ? lpk_soft_add(cut, lpk_negated(LPK_SOFT_ONE)) : cut;
}

LPK_INLINE ulong lpk_soft_ceil(ulong a) { return lpk_negated(lpk_soft_floor(lpk_negated(a))); }

LPK_INLINE ulong lpk_soft_rint(ulong a) {
  if (lpk_magnitude_ulong(a) >= LPK_SOFT_WHOLE) return a;
  const ulong raised = lpk_soft_add(lpk_magnitude_ulong(a), LPK_SOFT_WHOLE);
  return lpk_soft_copysign(lpk_soft_add(raised, lpk_negated(LPK_SOFT_WHOLE)), a);
}

LPK_INLINE float lpk_soft_float(ulong a) {
  const lpk_soft p = lpk_soft_open(a);
  const bool is_nan = lpk_magnitude_ulong(a) > LPK_SOFT_INFINITY;
  const uint size = is_nan ? 0x7fc00000u : lpk_soft_round(p.digits, p.exponent, 23, 127);
  return as_float(size | (uint)(a >> 63) << 31);
}

// Towards zero, for a double of less than 2^64 in size.
LPK_INLINE ulong lpk_soft_integer(ulong a) {
  const lpk_soft p = lpk_soft_open(a);
  const ulong size = p.exponent >= 0 ? p.digits << p.exponent : p.digits >> min(-p.exponent, 63);
  return (long)a < 0 ? -size : size;
}
