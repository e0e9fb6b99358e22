// Functions that mix the components of a vector, or have a second result. The driver's own could
// only be called a lane at a time.

#define SUM(p, q) p* q
#define SUM2(p, q) p.x* q.x + p.y* q.y
#define SUM3(p, q) SUM2(p, q) + p.z* q.z
#define SUM4(p, q) SUM3(p, q) + p.w* q.w

// A sum of squares below LEAST has lost bits, and FAR brings it or an infinite one into range.
#define GEOMETRY(T, N, LEAST, FAR)                                              \
  BUILT_IN T dot(T##N p, T##N q) { return SUM##N(p, q); }                       \
  static BUILT_IN T scale_for(T##N p) { return dot(p, p) < 1 ? FAR : 1 / FAR; } \
  BUILT_IN T length(T##N p) {                                                   \
    const T squares = dot(p, p);                                                \
    if (squares >= LEAST && squares != INFINITY) return sqrt(squares);          \
    const T scale = scale_for(p);                                               \
    return sqrt(dot(p * scale, p * scale)) / scale;                             \
  }                                                                             \
  BUILT_IN T distance(T##N p, T##N q) { return length(p - q); }                 \
  BUILT_IN T##N normalize(T##N p) {                                             \
    T squares = dot(p, p);                                                      \
    if (squares < LEAST || squares == INFINITY) {                               \
      p *= scale_for(p);                                                        \
      if (dot(p, p) == INFINITY) p = copysign(isinf(p) ? (T##N)1 : (T##N)0, p); \
      squares = dot(p, p) == 0 ? 1 : dot(p, p);                                 \
    }                                                                           \
    return p * (1 / sqrt(squares));                                             \
  }

#define GEOMETRIES(N)                                                                 \
  GEOMETRY(float, N, 0x1p-100f, 0x1p90f)                                              \
  GEOMETRY(double, N, 0x1p-960, 0x1p600)                                              \
  BUILT_IN half dot(half##N p, half##N q) {                                           \
    return dot(convert_float##N(p), convert_float##N(q));                             \
  }                                                                                   \
  BUILT_IN float fast_length(float##N p) { return sqrt(dot(p, p)); }                  \
  BUILT_IN float fast_distance(float##N p, float##N q) { return fast_length(p - q); } \
  BUILT_IN float##N fast_normalize(float##N p) {                                      \
    return p * (dot(p, p) == 0 ? 1 : 1 / fast_length(p));                             \
  }
GEOMETRIES()
GEOMETRIES(2)
GEOMETRIES(3)
GEOMETRIES(4)

#define CROSS(T)                                                                \
  BUILT_IN T##3 cross(T##3 p, T##3 q) { return p.yzx * q.zxy - p.zxy * q.yzx; } \
  BUILT_IN T##4 cross(T##4 p, T##4 q) { return (T##4)(cross(p.xyz, q.xyz), 0); }
CROSS(float)
CROSS(double)

#define SINCOS_INTO(T, SPACE)                   \
  BUILT_IN T sincos(T angle, SPACE T* cosine) { \
    *cosine = cos(angle);                       \
    return sin(angle);                          \
  }
#define SINCOS(T) SINCOS_INTO(T, private) SINCOS_INTO(T, generic)
LENGTHS(SINCOS, float)
LENGTHS(SINCOS, double)
