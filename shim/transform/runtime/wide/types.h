// The instruction set, and vectors that OpenCL C lacks.

#if defined(__AVX512F__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define LP_CPU_AVX512
#elif defined(__AVX2__)
#define LP_CPU_AVX2
#endif

// As the built-ins of x86 want their arguments and results.
#define LP_CPU_NATIVE(T, v) __builtin_astype(v, T __attribute__((vector_size(sizeof(v)))))
#define LP_CPU_AS(T, v) __builtin_astype(v, T)
#define LP_CPU_TO(T, v) __builtin_convertvector(v, T)

#define LP_CPU_LANES8 (uint8)(0, 1, 2, 3, 4, 5, 6, 7)
#define LP_CPU_LANES16 (uint16)(LP_CPU_LANES8, LP_CPU_LANES8 + 8)

// At any alignment, and whatever else lies there.
#define LP_CPU_AT(T, place) \
  (((global struct __attribute__((packed, may_alias)) { T held; }*)(place))->held)

// The widths that OpenCL C has no vectors of, and their halves.
#define LP_CPU_IN_HALVES(name, TO, FROM, N)                 \
  LP_CPU_OVERLOAD lp_cpu_##TO##N name(lp_cpu_##FROM##N v) { \
    lp_cpu_##TO##N all;                                     \
    all.lo = name(v.lo);                                    \
    all.hi = name(v.hi);                                    \
    return all;                                             \
  }
#define LP_CPU_LONG_HALVES(N)                                          \
  typedef uchar lp_cpu_uchar##N __attribute__((ext_vector_type(N)));   \
  typedef uint lp_cpu_uint##N __attribute__((ext_vector_type(N)));     \
  typedef ushort lp_cpu_ushort##N __attribute__((ext_vector_type(N))); \
  typedef float lp_cpu_float##N __attribute__((ext_vector_type(N)));   \
  typedef double lp_cpu_double##N __attribute__((ext_vector_type(N))); \
  LP_CPU_IN_HALVES(lp_cpu_widen, float, ushort, N)                     \
  LP_CPU_IN_HALVES(lp_cpu_narrow_rte, ushort, float, N)                \
  LP_CPU_IN_HALVES(lp_cpu_narrow_rte, ushort, double, N)
LP_CPU_LONG_HALVES(32)
LP_CPU_LONG_HALVES(64)
