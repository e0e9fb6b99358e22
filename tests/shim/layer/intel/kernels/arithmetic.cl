// Each work-item writes a row of results, in the order of arithmetic_test.cpp.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define KERNEL(name, T)                                                            \
  __attribute__((intel_reqd_sub_group_size(WIDTH))) kernel void name(              \
      global T* out, global const T* xs, global const T* ys, global const T* zs) { \
    const size_t i = get_global_id(0);                                             \
    const T x = xs[i], y = ys[i], z = zs[i];                                       \
    const T row[] = {ROW(T)};                                                      \
    for (uint k = 0; k < sizeof row / sizeof(T); ++k)                              \
      out[i * (sizeof row / sizeof(T)) + k] = row[k];                              \
  }

// Driver 22.43 loses the carry of rhadd(ULONG_MAX, ULONG_MAX).
#define DIVISOR(T) (y == 0 || y == (T)-1 ? (T)7 : y)
#define ROW(T)                                                                                    \
  (ulong) x + y + z, (ulong)x - y, (ulong)x *y + z, x / DIVISOR(T), x % DIVISOR(T), mul_hi(x, y), \
      add_sat(x, y), sub_sat(x, y), hadd(x, y), rhadd(x, (T)(y & ~2)), abs(x), abs_diff(x, y),    \
      min(x, y), max(x, z), x < y ? z : x, x << (y & (8 * sizeof(T) - 1)),                        \
      x >> (y & (8 * sizeof(T) - 1)), rotate(x, y), clz(x), popcount(x), bitselect(x, y, z),      \
      (x & ~y) ^ z, convert_##T##_sat(convert_float_rtz(x)),                                      \
      convert_##T##_sat(convert_float_rtp(x)), convert_uchar_sat(x)
KERNEL(of_char, char)
KERNEL(of_uchar, uchar)
KERNEL(of_short, short)
KERNEL(of_ushort, ushort)
KERNEL(of_int, int)
KERNEL(of_uint, uint)
KERNEL(of_long, long)
KERNEL(of_ulong, ulong)

#undef ROW
#define ROW(T)                                                                                    \
  x + y, x *y, fma(x, y, z), x / y, sqrt(x), floor(x), ceil(x), rint(x), trunc(x), fmin(x, y),    \
      x < y ? z : -x, convert_int_sat_rte(x) % 1000, convert_half_rtz(x), exp(x), log(x), sin(x), \
      cos(x), atan(x)
KERNEL(of_half, half)
KERNEL(of_float, float)
#ifdef cl_khr_fp64
KERNEL(of_double, double)
#endif
