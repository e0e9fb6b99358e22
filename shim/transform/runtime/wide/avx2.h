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

// For each mask of eight lanes, the numbers of its lanes, a byte each. `above` has the higher ones.
#define LP_CPU_ORDERS0(above) above, above << 8
#define LP_CPU_ORDERS1(above) LP_CPU_ORDERS0(above), LP_CPU_ORDERS0((above << 8 | 1))
#define LP_CPU_ORDERS2(above) LP_CPU_ORDERS1(above), LP_CPU_ORDERS1((above << 8 | 2))
#define LP_CPU_ORDERS3(above) LP_CPU_ORDERS2(above), LP_CPU_ORDERS2((above << 8 | 3))
#define LP_CPU_ORDERS4(above) LP_CPU_ORDERS3(above), LP_CPU_ORDERS3((above << 8 | 4))
#define LP_CPU_ORDERS5(above) LP_CPU_ORDERS4(above), LP_CPU_ORDERS4((above << 8 | 5))
#define LP_CPU_ORDERS6(above) LP_CPU_ORDERS5(above), LP_CPU_ORDERS5((above << 8 | 6))
static constant ulong lp_cpu_orders[256] = {LP_CPU_ORDERS6(0ul), LP_CPU_ORDERS6(7ul)};

LP_CPU_INLINE uint8 lp_cpu_compress(uint8 v, uint lanes) {
  return __lp_permute(v, LP_CPU_TO(uint8, LP_CPU_AS(uchar8, lp_cpu_orders[lanes])));
}

LP_CPU_INLINE void lp_cpu_store_first(lp_cpu_pointer to, uint count, uint8 v) {
  __builtin_ia32_maskstored256((private void*)(ulong)to, LP_CPU_NATIVE(int, LP_CPU_LANES8 < count),
                               LP_CPU_NATIVE(int, v));
}

LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, uint8 v) {
  lp_cpu_store_first(to, __builtin_popcount(lanes), lp_cpu_compress(v, lanes));
}
LP_CPU_PACK_IN_HALVES(uint)

// With no masks, each eight is stored whole, and the next overwrites its excess. The last eight
// items are collected in `tail`, which mends the end. Fewer than eight in all are stored only from
// there.
LP_CPU_OVERLOAD void __lp_pack(lp_cpu_pointer to, uint lanes, lp_cpu_uint32 v) {
  const uint8 eights[] = {v.lo.lo, v.lo.hi, v.hi.lo, v.hi.hi};
  const int last = __builtin_popcount(lanes) - 8;
  uint8 tail = 0;
  int place = 0;
#pragma unroll
  for (uint k = 0; k < 4; ++k, lanes >>= 8) {
    const uint count = __builtin_popcount(lanes & 255);
    const uint8 kept = lp_cpu_compress(eights[k], lanes & 255);
    if (last >= 0 && k < 3) LP_CPU_AT(uint8, to + 4 * (place < last ? place : last)) = kept;
    tail = __lp_permute(LP_CPU_LANES8 < count ? kept : tail, LP_CPU_LANES8 + count);
    place += count;
  }
  if (last >= 0) {
    LP_CPU_AT(uint8, to + 4 * last) = tail;
  } else {
    lp_cpu_store_first(to, place, __lp_permute(tail, LP_CPU_LANES8 - place));
  }
}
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
