// Definitions that need no particular instruction, for each instruction set to choose from.

#define LP_CPU_SPREAD(TRUTHS, WORDS, words, bits)                           \
  LP_CPU_OVERLOAD TRUTHS __lp_spread(ulong lanes, TRUTHS _) {               \
    return LP_CPU_TO(TRUTHS, ((WORDS)words & (WORDS)bits) != 0) & (uchar)1; \
  }
#define LP_CPU_BITS16 ((uint16)1 << LP_CPU_LANES16)
#define LP_CPU_BITS32 ((lp_cpu_uint32)(LP_CPU_BITS16, LP_CPU_BITS16 << 16))
#define LP_CPU_PORTABLE_SPREADS                                                       \
  LP_CPU_SPREAD(uchar8, uint8, ((uint)lanes), (LP_CPU_BITS16.lo))                     \
  LP_CPU_SPREAD(uchar16, uint16, ((uint)lanes), (LP_CPU_BITS16))                      \
  LP_CPU_SPREAD(lp_cpu_uchar32, lp_cpu_uint32, ((uint)lanes), (LP_CPU_BITS32))        \
  LP_CPU_SPREAD(lp_cpu_uchar64, lp_cpu_uint64,                                        \
                ((lp_cpu_uint32)((uint)lanes), (lp_cpu_uint32)((uint)(lanes >> 32))), \
                (LP_CPU_BITS32, LP_CPU_BITS32))

#define LP_CPU_BALLOT_IN_HALVES(TRUTHS)                                           \
  LP_CPU_OVERLOAD ulong __lp_ballot(TRUTHS truths) {                              \
    return __lp_ballot(truths.lo) | __lp_ballot(truths.hi) << sizeof(truths) / 2; \
  }

#define LP_CPU_PORTABLE_MOVES(T, N)                                                          \
  LP_CPU_APART void lp_cpu_move_##T##N(lp_cpu_pointer to, lp_cpu_pointer from, uint lanes) { \
    LP_CPU_FOR_LANES(lane, lanes)                                                            \
    LP_CPU_AT(T, to + lane * sizeof(T)) = LP_CPU_AT(T, from + lane * sizeof(T));             \
  }                                                                                          \
  LP_CPU_OVERLOAD T##N __lp_load(lp_cpu_pointer from, uint lanes, T##N _) {                  \
    if (__builtin_expect(lanes == (1u << N) - 1, 1)) return LP_CPU_AT(T##N, from);           \
    T##N all = 0;                                                                            \
    lp_cpu_move_##T##N(LP_CPU_ADDRESS(&all), from, lanes);                                   \
    return all;                                                                              \
  }                                                                                          \
  LP_CPU_OVERLOAD void __lp_store(lp_cpu_pointer to, uint lanes, T##N v) {                   \
    if (__builtin_expect(lanes == (1u << N) - 1, 1)) {                                       \
      LP_CPU_AT(T##N, to) = v;                                                               \
    } else {                                                                                 \
      T##N all = v;                                                                          \
      lp_cpu_move_##T##N(to, LP_CPU_ADDRESS(&all), lanes);                                   \
    }                                                                                        \
  }

// Stores the lanes' values side by side, and nothing after them.
#define LP_CPU_PORTABLE_PACK(T, N)                                        \
  LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, T##N v) { \
    const union {                                                         \
      T##N all;                                                           \
      T each[N];                                                          \
    } held = {v};                                                         \
    LP_CPU_FOR_LANES(lane, lanes) {                                       \
      LP_CPU_AT(T, to) = held.each[lane];                                 \
      to += sizeof(T);                                                    \
    }                                                                     \
  }

// An index is a signed 32-bit number, or a whole address.
#define LP_CPU_PORTABLE_GATHER(T, N, INDEX, SIGNED)                                               \
  LP_CPU_OVERLOAD T##N __lp_gather(lp_cpu_pointer base, INDEX##N indices, uint scale, uint lanes, \
                                   T##N _) {                                                      \
    const union {                                                                                 \
      INDEX##N all;                                                                               \
      SIGNED each[N];                                                                             \
    } at = {indices};                                                                             \
    union {                                                                                       \
      T##N all;                                                                                   \
      T each[N];                                                                                  \
    } held = {0};                                                                                 \
    LP_CPU_FOR_LANES(lane, lanes)                                                                 \
    held.each[lane] = LP_CPU_AT(T, (ulong)base + at.each[lane] * (long)scale);                    \
    return held.all;                                                                              \
  }

// The aligned word that holds a smaller item lies in the same page.
#define LP_CPU_GATHER_BY_WORDS(T, N)                                                              \
  LP_CPU_OVERLOAD T##N __lp_gather(lp_cpu_pointer base, ulong##N indices, uint scale, uint lanes, \
                                   T##N _) {                                                      \
    const ulong##N places = (ulong)base + indices * scale;                                        \
    const uint##N words = __lp_gather((lp_cpu_pointer)0, places & ~3ul, 1u, lanes, (uint##N)0);   \
    return LP_CPU_TO(T##N, words >> (LP_CPU_TO(uint##N, places) & 3) * 8);                        \
  }

// N lanes as twice HALF.
#define LP_CPU_MOVES_IN_HALVES(T, N, HALF)                                       \
  LP_CPU_OVERLOAD T##N __lp_load(lp_cpu_pointer from, uint lanes, T##N _) {      \
    return (T##N)(__lp_load(from, lanes % (1 << HALF), (T##HALF)0),              \
                  __lp_load(from + sizeof(T##HALF), lanes >> HALF, (T##HALF)0)); \
  }                                                                              \
  LP_CPU_OVERLOAD void __lp_store(lp_cpu_pointer to, uint lanes, T##N v) {       \
    __lp_store(to, lanes % (1 << HALF), v.lo);                                   \
    __lp_store(to + sizeof(T##HALF), lanes >> HALF, v.hi);                       \
  }
#define LP_CPU_PACK_IN_HALVES(T)                                                   \
  LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, T##16 v) {         \
    __lp_pack(to, lanes & 255, v.lo);                                              \
    __lp_pack(to + __builtin_popcount(lanes & 255) * sizeof(T), lanes >> 8, v.hi); \
  }
#define LP_CPU_PACK_32_WORDS_IN_HALVES                                             \
  LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, lp_cpu_uint32 v) { \
    __lp_pack(to, lanes & 0xffff, v.lo);                                           \
    __lp_pack(to + 4 * __builtin_popcount(lanes & 0xffff), lanes >> 16, v.hi);     \
  }
#define LP_CPU_GATHER_IN_HALVES(T, INDEX, N, HALF)                                                \
  LP_CPU_OVERLOAD T##N __lp_gather(lp_cpu_pointer base, INDEX##N indices, uint scale, uint lanes, \
                                   T##N _) {                                                      \
    return (T##N)(__lp_gather(base, indices.lo, scale, lanes % (1 << HALF), (T##HALF)0),          \
                  __lp_gather(base, indices.hi, scale, lanes >> HALF, (T##HALF)0));               \
  }

// For x86, whose gathers take the scale as a literal.
#define LP_CPU_SCALED(gather, ...)       \
  (scale == 1   ? gather(__VA_ARGS__, 1) \
   : scale == 2 ? gather(__VA_ARGS__, 2) \
   : scale == 4 ? gather(__VA_ARGS__, 4) \
                : gather(__VA_ARGS__, 8))
#define LP_CPU_BALLOTS_OF_X86                                                                \
  LP_CPU_OVERLOAD ulong __lp_ballot(uchar8 truths) {                                         \
    return (uint)__builtin_ia32_movmskps256(LP_CPU_NATIVE(float, -LP_CPU_TO(int8, truths))); \
  }                                                                                          \
  LP_CPU_OVERLOAD ulong __lp_ballot(uchar16 truths) {                                        \
    return (uint)__builtin_ia32_pmovmskb128(LP_CPU_NATIVE(char, -truths));                   \
  }                                                                                          \
  LP_CPU_OVERLOAD ulong __lp_ballot(lp_cpu_uchar32 truths) {                                 \
    return (uint)__builtin_ia32_pmovmskb256(LP_CPU_NATIVE(char, -truths));                   \
  }
#define LP_CPU_PERMUTE_OF_X86                                                                    \
  LP_CPU_OVERLOAD uint8 __lp_permute(uint8 v, uint8 sources) {                                   \
    return LP_CPU_AS(                                                                            \
        uint8, __builtin_ia32_permvarsi256(LP_CPU_NATIVE(int, v), LP_CPU_NATIVE(int, sources))); \
  }

#define LP_CPU_EACH_SMALL(X) X(uchar, 8) X(uchar, 16) X(ushort, 8) X(ushort, 16)
#define LP_CPU_EACH_LARGE(X) X(uint, 8) X(uint, 16) X(ulong, 8) X(ulong, 16)
