// Pieces in AVX-512, where a mask is a register.
#ifdef LP_CPU_AVX512

LP_CPU_BALLOTS_OF_X86
LP_CPU_PERMUTE_OF_X86

LP_CPU_OVERLOAD ulong __lp_ballot(lp_cpu_uchar64 truths) {
  return __builtin_ia32_cvtb2mask512(LP_CPU_NATIVE(char, -truths));
}

#define LP_CPU_FROM_MASK(TRUTHS, kind)                                         \
  LP_CPU_OVERLOAD TRUTHS __lp_spread(ulong lanes, TRUTHS _) {                  \
    return LP_CPU_TO(TRUTHS, __builtin_ia32_cvtmask2##kind(lanes)) & (uchar)1; \
  }
LP_CPU_FROM_MASK(uchar8, d256)
LP_CPU_FROM_MASK(uchar16, b128)
LP_CPU_FROM_MASK(lp_cpu_uchar32, b256)
LP_CPU_FROM_MASK(lp_cpu_uchar64, b512)

LP_CPU_OVERLOAD uint16 __lp_permute(uint16 v, uint16 sources) {
  return LP_CPU_AS(uint16,
                   __builtin_ia32_permvarsi512(LP_CPU_NATIVE(int, v), LP_CPU_NATIVE(int, sources)));
}

// NATIVE is the element as the built-ins have it, and `kind` ends their names.
#define LP_CPU_MOVES(T, NATIVE, kind)                                                             \
  LP_CPU_OVERLOAD T __lp_load(lp_cpu_pointer from, uint lanes, T _) {                             \
    return LP_CPU_AS(T, __builtin_ia32_loaddqu##kind##_mask((private void*)(ulong)from,           \
                                                            LP_CPU_NATIVE(NATIVE, (T)0), lanes)); \
  }                                                                                               \
  LP_CPU_OVERLOAD void __lp_store(lp_cpu_pointer to, uint lanes, T v) {                           \
    __builtin_ia32_storedqu##kind##_mask((private void*)(ulong)to, LP_CPU_NATIVE(NATIVE, v),      \
                                         lanes);                                                  \
  }
LP_CPU_MOVES(uchar16, char, qi128)
LP_CPU_MOVES(ushort8, short, hi128)
LP_CPU_MOVES(ushort16, short, hi256)
LP_CPU_MOVES(uint8, int, si256)
LP_CPU_MOVES(uint16, int, si512)
LP_CPU_MOVES(ulong8, long, di512)
LP_CPU_MOVES_IN_HALVES(ulong, 16, 8)

LP_CPU_OVERLOAD uchar8 __lp_load(lp_cpu_pointer from, uint lanes, uchar8 _) {
  return __lp_load(from, lanes, (uchar16)0).lo;
}
LP_CPU_OVERLOAD void __lp_store(lp_cpu_pointer to, uint lanes, uchar8 v) {
  __lp_store(to, lanes, (uchar16)(v, v));
}

// Compressing straight to memory is slow on AMD's CPUs.
#define LP_CPU_PACK(T, N, WIDE, NATIVE, kind)                                                   \
  LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, T##N v) {                       \
    const WIDE##N all = LP_CPU_TO(WIDE##N, v);                                                  \
    const WIDE##N kept =                                                                        \
        LP_CPU_AS(WIDE##N, __builtin_ia32_compress##kind##_mask(                                \
                               LP_CPU_NATIVE(NATIVE, all), LP_CPU_NATIVE(NATIVE, all), lanes)); \
    __lp_store(to, (1u << __builtin_popcount(lanes)) - 1, LP_CPU_TO(T##N, kept));               \
  }
#define LP_CPU_PACKS(T) LP_CPU_PACK(T, 8, uint, int, si256) LP_CPU_PACK(T, 16, uint, int, si512)
LP_CPU_PACKS(uchar)
LP_CPU_PACKS(ushort)
LP_CPU_PACKS(uint)
LP_CPU_PACK_32_WORDS_IN_HALVES
LP_CPU_PACK(ulong, 8, ulong, long, di512)
LP_CPU_PACK_IN_HALVES(ulong)

#define LP_CPU_GATHER(T, NATIVE, INDEX, NATIVE_INDEX, name)                                        \
  LP_CPU_OVERLOAD T __lp_gather(lp_cpu_pointer base, INDEX indices, uint scale, uint lanes, T _) { \
    return LP_CPU_AS(T, LP_CPU_SCALED(__builtin_ia32_##name, LP_CPU_NATIVE(NATIVE, (T)0),          \
                                      (private void*)(ulong)base,                                  \
                                      LP_CPU_NATIVE(NATIVE_INDEX, indices), lanes));               \
  }
LP_CPU_GATHER(uint8, int, uint8, int, gather3siv8si)
LP_CPU_GATHER(uint16, int, uint16, int, gathersiv16si)
LP_CPU_GATHER(uint8, int, ulong8, long, gatherdiv16si)
LP_CPU_GATHER(ulong8, long, uint8, int, gathersiv8di)
LP_CPU_GATHER(ulong8, long, ulong8, long, gatherdiv8di)
LP_CPU_GATHER_IN_HALVES(uint, ulong, 16, 8)
LP_CPU_GATHER_IN_HALVES(ulong, uint, 16, 8)
LP_CPU_GATHER_IN_HALVES(ulong, ulong, 16, 8)
LP_CPU_EACH_SMALL(LP_CPU_GATHER_BY_WORDS)

#endif
