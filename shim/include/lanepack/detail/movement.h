// Moving values between lanes. Every type travels as one or two 32-bit words.

// `uniform_source` says that all lanes are here and name the same source.
LP_DETAIL_INLINE uint lp_detail_fetch_word(lp_subgroup sg, bool uniform_source, uint word,
                                           uint source) {
  return uniform_source ? lp_detail_broadcast_word(sg, word, source)
                        : lp_detail_shuffle_word(sg, word, source);
}

// The value of lane `source`, which is present.
#define LP_DETAIL_FETCH(T, BITS, WIDE, LEAST, MOST)                                               \
  LP_DETAIL_OVERLOAD T lp_detail_fetch(lp_subgroup sg, bool uniform_source, T v, uint source) {   \
    const ulong bits = as_##BITS(v);                                                              \
    ulong taken = lp_detail_fetch_word(sg, uniform_source, (uint)bits, source);                   \
    if (sizeof(T) == 8)                                                                           \
      taken |= (ulong)lp_detail_fetch_word(sg, uniform_source, (uint)(bits >> 32), source) << 32; \
    return as_##T((BITS)taken);                                                                   \
  }
LP_DETAIL_TYPES(LP_DETAIL_FETCH)

#define lp_broadcast(sg, v, lane) lp_detail_fetch(sg, true, v, lane)
