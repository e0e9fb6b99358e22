// Pieces in AVX2, where a mask is a vector with the top bit set in its lanes.
#ifdef LP_CPU_AVX2

LP_CPU_BALLOTS_OF_X86
LP_CPU_PERMUTE_OF_X86
LP_CPU_BALLOT_IN_HALVES(lp_cpu_uchar64)
LP_CPU_PORTABLE_SPREADS

LP_CPU_INLINE uint8 lp_cpu_word_mask(uint lanes) { return (uint8)lanes << (31 - LP_CPU_LANES8); }
LP_CPU_INLINE ulong4 lp_cpu_long_mask(uint lanes) {
  return (ulong4)lanes << (ulong4)(63, 62, 61, 60);
}

LP_CPU_OVERLOAD uint16 __lp_permute(uint16 v, uint16 sources) {
  const uint16 low = (uint16)(__lp_permute(v.lo, sources.lo), __lp_permute(v.lo, sources.hi));
  const uint16 high = (uint16)(__lp_permute(v.hi, sources.lo), __lp_permute(v.hi, sources.hi));
  return (sources & 8) != 0 ? high : low;
}

// A masked store is slow on AMD's CPUs.
#define LP_CPU_MOVES(T, N, NATIVE, kind, mask)                                                     \
  LP_CPU_OVERLOAD T##N __lp_load(lp_cpu_pointer from, uint lanes, T##N _) {                        \
    return LP_CPU_AS(T##N, __builtin_ia32_maskload##kind((private void*)(ulong)from,               \
                                                         LP_CPU_NATIVE(NATIVE, mask(lanes))));     \
  }                                                                                                \
  LP_CPU_OVERLOAD void __lp_store(lp_cpu_pointer to, uint lanes, T##N v) {                         \
    if (lanes == (1u << N) - 1) {                                                                  \
      LP_CPU_AT(T##N, to) = v;                                                                     \
    } else if (lanes != 0) {                                                                       \
      __builtin_ia32_maskstore##kind((private void*)(ulong)to, LP_CPU_NATIVE(NATIVE, mask(lanes)), \
                                     LP_CPU_NATIVE(NATIVE, v));                                    \
    }                                                                                              \
  }
LP_CPU_MOVES(uint, 8, int, d256, lp_cpu_word_mask)
LP_CPU_MOVES(ulong, 4, long, q256, lp_cpu_long_mask)
LP_CPU_MOVES_IN_HALVES(uint, 16, 8)
LP_CPU_MOVES_IN_HALVES(ulong, 8, 4)
LP_CPU_MOVES_IN_HALVES(ulong, 16, 8)
LP_CPU_EACH_SMALL(LP_CPU_PORTABLE_MOVES)

// For each mask of four lanes, the numbers of its lanes, a byte each.
static constant uint lp_cpu_orders[16] = {0x0,   0x0,     0x1,     0x100,    0x2,   0x200,
                                          0x201, 0x20100, 0x3,     0x300,    0x301, 0x30100,
                                          0x302, 0x30200, 0x30201, 0x3020100};

LP_CPU_INLINE uint8 lp_cpu_compress(uint8 v, uint lanes) {
  const ulong upper = lp_cpu_orders[lanes >> 4] + 0x04040404u;
  const ulong order = lp_cpu_orders[lanes & 15] | upper << 8 * __builtin_popcount(lanes & 15);
  return __lp_permute(v, LP_CPU_TO(uint8, LP_CPU_AS(uchar8, order)));
}

LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, uint8 v) {
  __builtin_ia32_maskstored256(
      (private void*)(ulong)to,
      LP_CPU_NATIVE(int, lp_cpu_word_mask((1u << __builtin_popcount(lanes)) - 1)),
      LP_CPU_NATIVE(int, lp_cpu_compress(v, lanes)));
}
LP_CPU_PACK_IN_HALVES(uint)
LP_CPU_PORTABLE_PACK(ulong, 8)
LP_CPU_PORTABLE_PACK(ulong, 16)
LP_CPU_EACH_SMALL(LP_CPU_PORTABLE_PACK)

#define LP_CPU_GATHER(T, NATIVE, INDEX, NATIVE_INDEX, name, mask)                                  \
  LP_CPU_OVERLOAD T __lp_gather(lp_cpu_pointer base, INDEX indices, uint scale, uint lanes, T _) { \
    return LP_CPU_AS(                                                                              \
        T, LP_CPU_SCALED(__builtin_ia32_##name, LP_CPU_NATIVE(NATIVE, (T)0),                       \
                         (private void*)(ulong)base, LP_CPU_NATIVE(NATIVE_INDEX, indices),         \
                         LP_CPU_NATIVE(NATIVE, mask)));                                            \
  }
LP_CPU_GATHER(uint8, int, uint8, int, gatherd_d256, lp_cpu_word_mask(lanes))
LP_CPU_GATHER(uint4, int, ulong4, long, gatherq_d256, lp_cpu_word_mask(lanes).lo)
LP_CPU_GATHER(ulong4, long, uint4, int, gatherd_q256, lp_cpu_long_mask(lanes))
LP_CPU_GATHER(ulong4, long, ulong4, long, gatherq_q256, lp_cpu_long_mask(lanes))
#define LP_CPU_GATHERS(N, HALF)                 \
  LP_CPU_GATHER_IN_HALVES(uint, ulong, N, HALF) \
  LP_CPU_GATHER_IN_HALVES(ulong, uint, N, HALF) \
  LP_CPU_GATHER_IN_HALVES(ulong, ulong, N, HALF)
LP_CPU_GATHERS(8, 4)
LP_CPU_GATHERS(16, 8)
LP_CPU_GATHER_IN_HALVES(uint, uint, 16, 8)
LP_CPU_EACH_SMALL(LP_CPU_GATHER_BY_WORDS)

#endif
