// The functions on floats that PoCL computes several times slower than it need. Arguments that are
// huge or not finite go to its functions on doubles.

// Adding it rounds a double to an integer, which is then in the sum's low bits.
#define ROUNDER 0x1.8p52

// Of a positive and finite `x`, to 2^-30 before it is rounded.
static float power(float x, double y) {
  const long bits = as_long((double)x);
  const int exponent = ((int)(bits >> 32) - (int)(as_long(M_SQRT1_2) >> 32)) >> 20;
  const double m = as_double(bits - ((long)exponent << 52));
  const double s = (m - 1) / (m + 1);
  const double q = s * s;
  const double series =
      1 + q * (1. / 3 + q * (1. / 5 + q * (1. / 7 + q * (1. / 9 + q * (1. / 11 + q * (1. / 13))))));
  const double t = clamp(y * (exponent + 2 * M_LOG2E * s * series), -200., 200.);
  const double whole = t + ROUNDER;
  const double f = (t - (whole - ROUNDER)) * M_LN2;
  const double high = 1. / 120 + f * (1. / 720 + f * (1. / 5040 + f * (1. / 40320)));
  const double part = 1 + f * (1 + f * (1. / 2 + f * (1. / 6 + f * (1. / 24 + f * high))));
  return as_double(as_ulong(part) + (as_ulong(whole) << 52));
}

static bool is_ordinary(float x, float y) {
  return (x != 0) & (fabs(x) < INFINITY) & (fabs(y) < INFINITY);
}

BUILT_IN float pow(float x, float y) {
  if ((as_uint(x) == 0) & (y > 0)) return 0;
  if (!is_ordinary(x, y)) return pow((double)x, (double)y);
  const float size = power(fabs(x), y);
  return x > 0 ? size : trunc(y) != y ? NAN : trunc(y / 2) != y / 2 ? -size : size;
}
BUILT_IN float powr(float x, float y) {
  if ((x == 0) & (y > 0)) return 0;
  return (is_ordinary(x, y) & (x > 0)) ? power(x, y) : powr((double)x, (double)y);
}
BUILT_IN float pown(float x, int n) {
  if (!is_ordinary(x, 0)) return pown((double)x, n);
  return as_float(as_uint(power(fabs(x), n)) | (as_uint(x) & (uint)n << 31));
}
BUILT_IN float native_powr(float x, float y) { return powr(x, y); }
BUILT_IN float half_powr(float x, float y) { return powr(x, y); }

BUILT_IN float hypot(float x, float y) {
  const float size = sqrt((double)x * x + (double)y * y);
  return select(size, INFINITY, (fabs(x) == INFINITY) | (fabs(y) == INFINITY));
}

// So small a quotient is not rounded to an integer, and its product is exact.
BUILT_IN float fmod(float x, float y) {
  const double times = (double)x / y;
  if (!((fabs(times) < 0x1p26) & (fabs(y) < INFINITY))) return fmod((double)x, (double)y);
  return copysign((float)(x - trunc(times) * y), x);
}

#define MOST_ANGLE 0x1p20f

// The first part of pi is short, so its multiples are exact.
static float less_half_turns(float x, double count) {
  return x - count * 0x1.921fb544p1 - count * 0x1.0b4611a626331p-33;
}

// Of `x + shift * pi`.
static float shifted_sine(float x, double shift) {
  const double whole = x * M_1_PI + shift + ROUNDER;
  const float r = less_half_turns(x, whole - ROUNDER - shift);
  const float q = r * r;
  const float high = 1.f / 362880 - q * (1.f / 39916800 - q * (1.f / 6227020800));
  const float sine = r * (1 - q * (1.f / 6 - q * (1.f / 120 - q * (1.f / 5040 - q * high))));
  return as_float(as_uint(clamp(sine, -1.f, 1.f)) ^ (uint)as_ulong(whole) << 31);
}

BUILT_IN float sin(float x) { return fabs(x) < MOST_ANGLE ? shifted_sine(x, 0) : sin((double)x); }
BUILT_IN float cos(float x) { return fabs(x) < MOST_ANGLE ? shifted_sine(x, .5) : cos((double)x); }
