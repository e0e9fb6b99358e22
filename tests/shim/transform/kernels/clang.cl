// Clang's own built-ins, on edge values. Plain PoCL has them too.
#pragma clang diagnostic ignored "-Weverything"

constant ulong edges[] = {0,          1,           2,          3,           127,
                          128,        255,         32767,      65535,       46341,
                          0x7fffffff, 0x80000000u, 0xffffffff, 3037000500,  0x100000000,
                          LONG_MAX,   LONG_MIN,    -1,         -3037000500, -128};

#define NOTE(value) hash = (hash ^ (ulong)(value)) * 0x9e3779b97f4a7c15 + (hash >> 29);
#define CHECKED(operation, A, B, R)                              \
  {                                                              \
    R result;                                                    \
    NOTE(__builtin_##operation##_overflow((A)a, (B)b, &result)); \
    NOTE(result);                                                \
  }
#define ALL(A, B, R) CHECKED(add, A, B, R) CHECKED(sub, A, B, R) CHECKED(mul, A, B, R)
#define SAME(T) ALL(T, T, T)

#define KERNEL(name, ...)                            \
  kernel void name(global uint* out) {               \
    const ulong a = edges[get_global_id(0) % 20];    \
    ulong hash = 0;                                  \
    for (int k = 0; k < 20; ++k) {                   \
      const ulong b = edges[k];                      \
      __VA_ARGS__                                    \
    }                                                \
    out[get_global_id(0)] = hash >> 32 ^ (uint)hash; \
  }

// clang-format off
KERNEL(overflows,
  SAME(char) SAME(ushort) SAME(int) SAME(uint) SAME(long) SAME(ulong)
  ALL(int, short, uchar) ALL(long, int, int))

KERNEL(mixed_signs,
  ALL(uint, int, uint) ALL(ulong, int, ulong) ALL(long, ulong, long) ALL(ulong, ulong, int)
  if (hash == 1) __builtin_trap();)

KERNEL(bits,
  NOTE(__builtin_bswap16(a ^ b)) NOTE(__builtin_bswap32(a + b)) NOTE(__builtin_bswap64(a - b))
  NOTE(__builtin_bitreverse8(a + b)) NOTE(__builtin_bitreverse64(a * b))
  NOTE(__builtin_rotateleft32(a, b)) NOTE(__builtin_rotateright64(a, b))
  NOTE(__builtin_parity(a + b)) NOTE(__builtin_ffs(a + b)) NOTE(__builtin_clrsb(a + b))
  NOTE(__builtin_constant_p(out)) NOTE(__builtin_expect(a < b, 1))
  const int4 four = (int4)(a, b, a >> 3, 7);
  NOTE(__builtin_reduce_min(four)) NOTE(__builtin_reduce_xor(four))
  NOTE(__builtin_elementwise_max(four, four.wzyx).y)
  NOTE(__builtin_elementwise_add_sat(four, four.yxwz).x))

KERNEL(floats,
  const float x = (char)a * 0.25f, y = (uchar)b + 1;
  NOTE(as_uint(__builtin_sqrtf(y))) NOTE(as_uint(__builtin_floorf(x)))
  NOTE(as_uint(__builtin_fmaf(x, y, x))) NOTE(as_uint(__builtin_copysignf(y, x)))
  NOTE(as_uint(__builtin_fminf(x, y))) NOTE(as_uint(__builtin_fmodf(y, 7)))
  NOTE(as_ulong(__builtin_round((double)x))) NOTE(__builtin_isinf(y / x)))

KERNEL(atomics,
  global uint* own = out + 64 + get_global_id(0);
  NOTE(__sync_fetch_and_add(own, (uint)a)) NOTE(__sync_xor_and_fetch(own, (uint)b))
  NOTE(__sync_bool_compare_and_swap(own, k % 2 + *own, (uint)b))
  NOTE(__sync_fetch_and_max((global int*)own, (int)a)) NOTE(__sync_lock_test_and_set(own, (uint)b))
  __sync_synchronize();)
// clang-format on
