// More functions on floats that PoCL computes slowly. Each reduces its argument without a branch,
// and takes a polynomial of least relative error there, which is under one unit of the last place.

static float series(float x, float a, float b, float c, float d, float rest) {
  return a + x * (b + x * (c + x * (d + x * rest)));
}

static float either(bool first, float a, float b) { return select(b, a, (int)first); }

// log(x) times `of_e`, which is to be `of_two` for an x of 2.
static float scaled_log(float x, float of_e, float of_two) {
  const bool is_tiny = x < FLT_MIN;
  const uint bits = as_uint(either(is_tiny, x * 0x1p24f, x));
  const int exponent = as_int(bits - as_uint(M_SQRT1_2_F)) >> 23;
  const float f = as_float(bits - ((uint)exponent << 23)) - 1;
  const float high = -0.165705083f + f * (0.149179739f + f * (-0.14307521f + f * 0.0873484111f));
  const float part =
      f + f * f * series(f, -0.499999916f, 0.333339502f, -0.250017552f, 0.199620721f, high);
  const float usual = (exponent - either(is_tiny, 24, 0)) * of_two + part * of_e;
  return either((x > 0) & (x < INFINITY), usual, either(x == 0, -INFINITY, either(x < 0, NAN, x)));
}
BUILT_IN float log(float x) { return scaled_log(x, 1, M_LN2_F); }
BUILT_IN float log2(float x) { return scaled_log(x, M_LOG2E_F, 1); }
BUILT_IN float log10(float x) { return scaled_log(x, M_LOG10E_F, M_LN2 / M_LN10); }
BUILT_IN float native_log(float x) { return log(x); }
BUILT_IN float native_log2(float x) { return log2(x); }

BUILT_IN float erf(float x) {
  const float q = x * x;
  const float above = series(q, 1.12837915f, 0.190405289f, 0.0527485571f, 0.00376556466f,
                             0.000284881279f + q * 2.05009214e-6f);
  const float below =
      series(q, 1, 0.502075035f, 0.114108616f, 0.0149691107f, 0.00116252241f + q * 3.80916913e-5f);
  const float size = fabs(x) * (above / below);
  return copysign(either((fabs(x) > 3.92f) | (size > 1), 1, size), x);
}

BUILT_IN float erfc(float x) {
  const float z = either(fabs(x) > 10.1f, 10.1f, fabs(x));
  const float t = 2 / (2 + z);
  const float high =
      series(t, -0.0268569003f, 0.278401679f, -0.487491396f, 0.284715348f, -0.0590976602f);
  const float part = t * series(t, 0.282086221f, 0.282378751f, 0.243078837f, 0.202785078f, high);
  const float square = z * z;
  const float tail = exp(-square) * (part - part * fma(z, z, -square));
  return either(x < 0, 2 - tail, either(x == 0, 1, tail));
}

BUILT_IN float atan2(float y, float x) {
  const bool is_steep = fabs(y) > fabs(x);
  const float ratio = either(is_steep, x, y) / either(is_steep, y, x);
  const float z = either(fabs(y) == fabs(x), y != 0, fabs(ratio));
  const float q = z * z;
  const float high =
      -0.0755221439f + q * (0.0432118621f + q * (-0.0163679288f + q * 0.00292069244f));
  const float small =
      z + z * q * series(q, -0.333331527f, 0.199937728f, -0.142110553f, 0.106660047f, high);
  const float acute = either(is_steep, M_PI_2_F - small, small);
  return copysign(either(as_int(x) < 0, M_PI_F - acute, acute), y);
}
BUILT_IN float atan(float x) { return atan2(x, 1.f); }

// Of |x|, or above a half, of the sine of half its arccosine.
static float small_arcsine(float x) {
  const bool is_large = fabs(x) > .5f;
  const float q = either(is_large, .5f - .5f * fabs(x), x * x);
  const float z = either(is_large, sqrt(q), fabs(x));
  return z +
         z * q * series(q, 0.166667525f, 0.0749529765f, 0.0454703752f, 0.0241795181f, 0.042166303f);
}
BUILT_IN float asin(float x) {
  const float small = small_arcsine(x);
  return copysign(either(fabs(x) > .5f, M_PI_2_F - 2 * small, small), x);
}
BUILT_IN float acos(float x) {
  const float small = small_arcsine(x);
  return either(fabs(x) > .5f, either(x < 0, M_PI_F - 2 * small, 2 * small),
                M_PI_2_F - copysign(small, x));
}

BUILT_IN float tan(float x) {
  if (!(fabs(x) < MOST_ANGLE)) return tan((double)x);
  const double whole = x * M_2_PI + ROUNDER;
  const float r = less_half_turns(x, (whole - ROUNDER) / 2);
  const float q = r * r;
  const float small = r * (1 + q * series(q, 0.333331568f, 0.133388003f, 0.0534112091f,
                                          0.0244303911f, 0.00311951434f + q * 0.00938564058f));
  return either(as_ulong(whole) % 2 != 0, -1 / small, small);
}
