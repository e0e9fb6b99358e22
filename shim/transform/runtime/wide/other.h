// Pieces on any other CPU. For AArch64, the compiler makes NEON of these as of all other vectors.
#if !defined(LP_CPU_AVX512) && !defined(LP_CPU_AVX2)

// The product gathers a bit from each byte in the highest.
LP_CPU_OVERLOAD ulong __lp_ballot(uchar8 truths) {
  return LP_CPU_AS(ulong, truths) * 0x0102040810204080ul >> 56;
}
LP_CPU_BALLOT_IN_HALVES(uchar16)
LP_CPU_BALLOT_IN_HALVES(lp_cpu_uchar32)
LP_CPU_BALLOT_IN_HALVES(lp_cpu_uchar64)
LP_CPU_PORTABLE_SPREADS

#define LP_CPU_PERMUTE(N)                                                      \
  LP_CPU_OVERLOAD uint##N __lp_permute(uint##N v, uint##N sources) {           \
    uint##N all;                                                               \
    _Pragma("unroll") for (uint k = 0; k < N; ++k) all[k] = v[sources[k] % N]; \
    return all;                                                                \
  }
LP_CPU_PERMUTE(8)
LP_CPU_PERMUTE(16)

#define LP_CPU_ACCESSES(T, N)             \
  LP_CPU_PORTABLE_MOVES(T, N)             \
  LP_CPU_PORTABLE_PACK(T, N)              \
  LP_CPU_PORTABLE_GATHER(T, N, uint, int) \
  LP_CPU_PORTABLE_GATHER(T, N, ulong, long)
LP_CPU_EACH_SMALL(LP_CPU_ACCESSES)
LP_CPU_EACH_LARGE(LP_CPU_ACCESSES)
LP_CPU_PACK_32_WORDS_IN_HALVES

#endif
