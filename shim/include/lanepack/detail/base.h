// What back ends and derived operations both stand on: masks, types and operators.

// OpenCL C 1.1 has neither `static` nor popcount, and the layer meets programs that ask for it.
#if __OPENCL_C_VERSION__ >= 120
#define LP_DETAIL_INLINE static inline __attribute__((__always_inline__, __unused__))
#define LP_DETAIL_POPCOUNT(lanes) (uint) popcount(lanes)
#else
#define LP_DETAIL_INLINE inline __attribute__((__always_inline__, __internal_linkage__, __unused__))
#define LP_DETAIL_POPCOUNT(lanes) (uint) __builtin_popcountl(lanes)
#endif
#define LP_DETAIL_OVERLOAD LP_DETAIL_INLINE __attribute__((__overloadable__))

#if LP_WIDTH == 64
typedef ulong lp_mask;
#else
typedef uint lp_mask;
#endif

// The first `count` lanes, for a count from 1 to LP_WIDTH.
LP_DETAIL_INLINE lp_mask lp_detail_first_lanes(uint count) {
  return ~(lp_mask)0 >> (8 * (uint)sizeof(lp_mask) - count);
}
#define LP_DETAIL_ALL_LANES lp_detail_first_lanes(LP_WIDTH)

// UINT_MAX if no lane is set.
LP_DETAIL_INLINE uint lp_detail_highest_lane(lp_mask lanes) {
  return 8 * (uint)sizeof(lp_mask) - 1 - (uint)clz(lanes);
}

// Intel's GPU compiler (IGC 1.0.12504) takes popcount(~m & (m - 1)) and popcount(m | -m) for a
// count of trailing zeros, and then emits nothing for it. The next two functions never form either.

// LP_WIDTH if no lane is set.
LP_DETAIL_INLINE uint lp_detail_lowest_lane(lp_mask lanes) {
  return lp_detail_highest_lane(~lanes & (lanes - 1) & LP_DETAIL_ALL_LANES) + 1;
}

// For a mask that the program may have computed in any way.
LP_DETAIL_INLINE uint lp_detail_count_lanes(lp_mask lanes) {
#if defined(cl_intel_subgroups) && LP_WIDTH == 32
  return LP_DETAIL_POPCOUNT(lanes >> 1) + (lanes & 1);
#else
  return LP_DETAIL_POPCOUNT(lanes);
#endif
}

// The work-group's size, and this work-item's place in it with x running fastest.
#ifdef LP_WORK_GROUP_SIZE
#define LP_DETAIL_WHOLE_SUBGROUPS ((LP_WORK_GROUP_SIZE) % LP_WIDTH == 0)
LP_DETAIL_INLINE uint lp_detail_work_items(void) { return LP_WORK_GROUP_SIZE; }
LP_DETAIL_INLINE uint lp_detail_work_item(void) { return (uint)get_local_id(0); }
#else
#define LP_DETAIL_WHOLE_SUBGROUPS 0
LP_DETAIL_INLINE uint lp_detail_work_items(void) {
  return (uint)get_local_size(0) * (uint)get_local_size(1) * (uint)get_local_size(2);
}
LP_DETAIL_INLINE uint lp_detail_work_item(void) {
  const uint row = (uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1);
  return row * (uint)get_local_size(0) + (uint)get_local_id(0);
}
#endif

// The type lists: X(type, the unsigned type of its size, the type it is computed in, least, most).
// clang-format off
#define LP_DETAIL_WIDE_INTEGERS(X)          \
  X(int,    uint,  int,   INT_MIN,  INT_MAX)  \
  X(uint,   uint,  uint,  0,        UINT_MAX) \
  X(long,   ulong, long,  LONG_MIN, LONG_MAX) \
  X(ulong,  ulong, ulong, 0,        ULONG_MAX)
#define LP_DETAIL_INTEGERS(X)                  \
  X(char,   uchar,  int,  CHAR_MIN, CHAR_MAX)  \
  X(uchar,  uchar,  uint, 0,        UCHAR_MAX) \
  X(short,  ushort, int,  SHRT_MIN, SHRT_MAX)  \
  X(ushort, ushort, uint, 0,        USHRT_MAX) \
  LP_DETAIL_WIDE_INTEGERS(X)
// clang-format on

// A compiler that may assume there is no infinity may also make anything of one.
#if defined(__FAST_RELAXED_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define LP_DETAIL_FLOATING(X, T, BITS, WIDE, FINITE) X(T, BITS, WIDE, -FINITE, FINITE)
#else
#define LP_DETAIL_FLOATING(X, T, BITS, WIDE, FINITE) X(T, BITS, WIDE, -INFINITY, INFINITY)
#endif

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define LP_DETAIL_DOUBLE(X) \
  LP_DETAIL_FLOATING(X, double, ulong, double, as_double(0x7feffffffffffffful))
#else
#define LP_DETAIL_DOUBLE(X)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LP_DETAIL_HALF(X) LP_DETAIL_FLOATING(X, half, ushort, float, 65504.0f)
#else
#define LP_DETAIL_HALF(X)
#endif
#define LP_DETAIL_WIDE_FLOATS(X) \
  LP_DETAIL_FLOATING(X, float, uint, float, FLT_MAX) LP_DETAIL_DOUBLE(X)
#define LP_DETAIL_WIDE_TYPES(X) LP_DETAIL_WIDE_INTEGERS(X) LP_DETAIL_WIDE_FLOATS(X)
#define LP_DETAIL_TYPES(X) LP_DETAIL_INTEGERS(X) LP_DETAIL_WIDE_FLOATS(X) LP_DETAIL_HALF(X)

// Operators and shapes are arguments, constant at every call, and not parts of function names.
// That leaves a compiler a few overloads a type to parse, in place of a hundred.
typedef enum {
  LP_DETAIL_ADD,
  LP_DETAIL_MUL,
  LP_DETAIL_MIN,
  LP_DETAIL_MAX,
  LP_DETAIL_AND,
  LP_DETAIL_OR,
  LP_DETAIL_XOR
} lp_detail_operator;

// Which lanes of its cluster a lane's result covers: all, those up to it, or those before it.
typedef enum { LP_DETAIL_REDUCE, LP_DETAIL_INCLUSIVE, LP_DETAIL_EXCLUSIVE } lp_detail_shape;

// Signed sums and products wrap, so they are computed unsigned.
#define LP_DETAIL_COMBINE_INTEGERS(T, BITS, WIDE, LEAST, MOST)              \
  LP_DETAIL_OVERLOAD T lp_detail_combine(lp_detail_operator op, T a, T b) { \
    if (op == LP_DETAIL_ADD) return (T)((BITS)a + (BITS)b);                 \
    if (op == LP_DETAIL_MUL) return (T)((BITS)a * (BITS)b);                 \
    if (op == LP_DETAIL_MIN) return b < a ? b : a;                          \
    if (op == LP_DETAIL_MAX) return b > a ? b : a;                          \
    if (op == LP_DETAIL_AND) return a & b;                                  \
    return op == LP_DETAIL_OR ? a | b : a ^ b;                              \
  }
LP_DETAIL_WIDE_INTEGERS(LP_DETAIL_COMBINE_INTEGERS)

// Min and max pass over a NaN in `b`.
#define LP_DETAIL_COMBINE_FLOATS(T, BITS, WIDE, LEAST, MOST)                \
  LP_DETAIL_OVERLOAD T lp_detail_combine(lp_detail_operator op, T a, T b) { \
    if (op == LP_DETAIL_ADD) return a + b;                                  \
    if (op == LP_DETAIL_MUL) return a * b;                                  \
    return (op == LP_DETAIL_MIN ? b < a : b > a) ? b : a;                   \
  }
LP_DETAIL_WIDE_FLOATS(LP_DETAIL_COMBINE_FLOATS)
