// Arithmetic on T and its vectors, on which the transform must agree with the driver's own
// compiler.
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define V(length) JOIN(T, length)
#define PUT(value) *out++ = convert_long_sat(value)
#define PUT3(value) PUT((value).x), PUT((value).y), PUT((value).z)

typedef struct __attribute__((packed)) {
  uchar bytes[3];
  T value;
} odd;

kernel void scalars(global const long* in, global long* out) {
  in += 3 * get_global_id(0);
  out += 100 * get_global_id(0);
  const V(3) v = JOIN(convert_, V(3))(vload3(0, in));
  const V(3) w = v.zxy;
  const T a = v.x;
  const T b = v.y;
  MEET();
  PUT(a < b), PUT(a >= b), PUT(a != b), PUT(!a), PUT(a && b), PUT(a > 5 ? a : b);
  PUT((char)(long)a), PUT((ushort)(long)a), PUT((float)a), PUT(max(a, b));
  PUT3(v <= w), PUT3(v > w ? v : w), PUT3(v == w || v < w), PUT3(convert_uchar3_sat(v));
  PUT(any(v < w)), PUT(shuffle((V(4))(v, b), (JOIN(BITS, 2))(3, 0)).x);
  V(8) eight = (V(8))(v, w, a, b);
  eight.odd = eight.hi;
  PUT(eight[in[2] & 7]);
  odd copies[2] = {{{1, 2, 3}, a}};
  copies[1] = copies[0];
  MEET();
  PUT(copies[in[2] & 1].bytes[2]), PUT(copies[1].value);
#if INTEGER
  const T small = (b & 30) + 2;
  PUT(a / small), PUT(a % small), PUT(a >> b), PUT((T)(a << b)), PUT((T)~a), PUT(mul_hi(a, b));
  PUT3(v >> w), PUT3(v / small), PUT3(v ^ w), PUT3(add_sat(v, w)), PUT3(rotate(v, w)), PUT3(abs(v));
  PUT(clz(a)), PUT(popcount(a)), PUT((T)((BITS)a * (ulong)b));
  switch (a % 3) {
    case -1:
      PUT(11);
    case 1:
      PUT(12);
  }
#else
  const V(3) holes = v / (w - v.yxy);
  PUT(a + b), PUT(a - b), PUT(a / 8), PUT(-a), PUT3(floor(v / 16)), PUT3(isnan(holes - holes));
  PUT3(holes - holes != v), PUT3(!(holes - holes < v)), PUT3(islessgreater(holes - holes, v));
  int exponent;
  PUT(64 * frexp(a, &exponent)), PUT(exponent);
#endif
}
