// Moving and comparing values between lanes. Every type travels as one or two 32-bit words.

LP_DETAIL_INLINE uint lp_detail_fetch_word(lp_subgroup sg, bool same_source, uint word,
                                           uint source) {
  if (same_source && !LP_DETAIL_DIVERGENT(sg)) return lp_detail_broadcast_word(sg, word, source);
  return lp_detail_shuffle_word(sg, word, source);
}

// The value of lane `source`, which is present. `same_source` says that all lanes name the same.
#define LP_DETAIL_FETCH(T, BITS, WIDE, LEAST, MOST)                                             \
  LP_DETAIL_OVERLOAD T lp_detail_fetch(lp_subgroup sg, bool same_source, T v, uint source) {    \
    const ulong bits = as_##BITS(v);                                                            \
    const uint low = lp_detail_fetch_word(sg, same_source, (uint)bits, source);                 \
    const uint high =                                                                           \
        sizeof(T) == 8 ? lp_detail_fetch_word(sg, same_source, (uint)(bits >> 32), source) : 0; \
    return as_##T((BITS)((ulong)high << 32 | low));                                             \
  }
LP_DETAIL_TYPES(LP_DETAIL_FETCH)

// From here on, `lanes` are those whose values may be read: the members, or the active ones.

LP_DETAIL_INLINE uint lp_detail_or_own(lp_subgroup sg, lp_mask lanes, uint source) {
  const bool there =
      lanes == LP_DETAIL_ALL_LANES ? source < LP_WIDTH : lp_detail_has_lane(lanes, source);
  return there ? source : lp_local_id(sg);
}

LP_DETAIL_INLINE uint lp_detail_first(lp_subgroup sg, lp_mask lanes) {
  return lp_detail_lowest_lane(lanes) % LP_WIDTH;
}

LP_DETAIL_INLINE uint lp_detail_rotated(lp_subgroup sg, uint delta, uint cluster) {
  const uint within = (cluster - 1) % LP_WIDTH;
  return (lp_local_id(sg) & ~within) | ((lp_local_id(sg) + delta) & within);
}

// A source beyond either end of the subgroup is a lane of `other`.
#define LP_DETAIL_SHUFFLE2(T)                                                                    \
  LP_DETAIL_OVERLOAD T lp_detail_shuffle2(lp_subgroup sg, lp_mask lanes, T v, T other,           \
                                          uint source) {                                         \
    const uint lane = lp_detail_or_own(sg, lanes, source % LP_WIDTH);                            \
    const T inside = lp_detail_fetch(sg, false, v, lane);                                        \
    const T beyond = lp_detail_fetch(sg, false, other, lane);                                    \
    return source >= LP_WIDTH && lp_detail_has_lane(lanes, source % LP_WIDTH) ? beyond : inside; \
  }

#ifndef LP_DETAIL_MATCH_WORD
#define LP_DETAIL_MATCH_WORD lp_detail_match_by_broadcasts
LP_DETAIL_INLINE lp_mask lp_detail_match_by_broadcasts(lp_subgroup sg, uint word) {
  const lp_mask members = lp_detail_members(sg);
  lp_mask same = 0;
  for (uint lane = 0; lane < LP_WIDTH; ++lane) {
    const uint source = lp_detail_has_lane(members, lane) ? lane : lp_detail_first(sg, members);
    same |= (lp_mask)(lp_detail_fetch_word(sg, true, word, source) == word) << lane;
  }
  return same;
}
#endif

#define LP_DETAIL_COMPARE(T, BITS, WIDE, LEAST, MOST)                              \
  LP_DETAIL_SHUFFLE2(T)                                                            \
  LP_DETAIL_OVERLOAD lp_mask lp_detail_match(lp_subgroup sg, lp_mask lanes, T v) { \
    const ulong bits = as_##BITS(v);                                               \
    if (sizeof(T) == 8) lanes &= LP_DETAIL_MATCH_WORD(sg, (uint)(bits >> 32));     \
    return lanes & LP_DETAIL_MATCH_WORD(sg, (uint)bits);                           \
  }                                                                                \
  LP_DETAIL_OVERLOAD int lp_detail_all_equal(lp_subgroup sg, lp_mask lanes, T v) { \
    const T first = lp_detail_fetch(sg, true, v, lp_detail_first(sg, lanes));      \
    return (lp_ballot(sg, v != first) & lanes) == 0;                               \
  }
LP_DETAIL_TYPES(LP_DETAIL_COMPARE)

// Narrow integers are promoted. NVIDIA's own match is slower than eight ballots on varied values.
#ifdef LP_DETAIL_CHEAP_MATCH
#define LP_DETAIL_MATCH_BITS(T, BITS, WIDE, LEAST, MOST)                                           \
  LP_DETAIL_OVERLOAD lp_mask lp_detail_match_bits(lp_subgroup sg, lp_mask lanes, T v, uint bits) { \
    const BITS high = (BITS)0 - ((BITS)(bits < 8 * sizeof(T)) << bits % (8 * sizeof(T)));          \
    return lp_detail_match(sg, lanes, (BITS)v & ~high);                                            \
  }
#else
#define LP_DETAIL_MATCH_BITS(T, BITS, WIDE, LEAST, MOST)                                           \
  LP_DETAIL_OVERLOAD lp_mask lp_detail_match_bits(lp_subgroup sg, lp_mask lanes, T v, uint bits) { \
    const uint count = bits < 8 * sizeof(T) ? bits : 8 * (uint)sizeof(T);                          \
    for (uint k = 0; k < count; ++k) {                                                             \
      const bool one = ((BITS)v >> k & 1) != 0;                                                    \
      const lp_mask m = lp_ballot(sg, one);                                                        \
      lanes &= one ? m : ~m;                                                                       \
    }                                                                                              \
    return lanes;                                                                                  \
  }
#endif
LP_DETAIL_WIDE_INTEGERS(LP_DETAIL_MATCH_BITS)

#define lp_detail_shuffle(sg, lanes, v, source) \
  lp_detail_fetch(sg, false, v, lp_detail_or_own(sg, lanes, source))

#define lp_broadcast(sg, v, lane) lp_detail_fetch(sg, true, v, lane)
#define lp_broadcast_first(sg, v) lp_broadcast(sg, v, lp_detail_first(sg, lp_detail_members(sg)))
#define lp_shuffle(sg, v, lane) lp_detail_shuffle(sg, lp_detail_members(sg), v, lane)
#define lp_shuffle_xor(sg, v, bits) lp_shuffle(sg, v, lp_local_id(sg) ^ (bits))
#define lp_shuffle_up(sg, v, delta) lp_shuffle(sg, v, lp_local_id(sg) - (delta))
#define lp_shuffle_down(sg, v, delta) lp_shuffle(sg, v, lp_local_id(sg) + (delta))
#define lp_rotate(sg, v, delta) lp_clustered_rotate(sg, v, delta, LP_WIDTH)
#define lp_clustered_rotate(sg, v, delta, n) lp_shuffle(sg, v, lp_detail_rotated(sg, delta, n))
#define lp_shuffle_up2(sg, previous, v, delta) \
  lp_detail_shuffle2(sg, lp_detail_members(sg), v, previous, lp_local_id(sg) - (delta))
#define lp_shuffle_down2(sg, v, next, delta) \
  lp_detail_shuffle2(sg, lp_detail_members(sg), v, next, lp_local_id(sg) + (delta))
#define lp_match(sg, v) lp_detail_match(sg, lp_detail_members(sg), v)
#define lp_match_bits(sg, v, bits) lp_detail_match_bits(sg, lp_detail_members(sg), v, bits)
#define lp_all_equal(sg, v) lp_detail_all_equal(sg, lp_detail_members(sg), v)

#define lp_broadcast_if(sg, active, v, lane) lp_shuffle_if(sg, active, v, lane)
#define lp_broadcast_first_if(sg, active, v) \
  lp_broadcast(sg, v, lp_detail_first(sg, lp_ballot(sg, active)))
#define lp_shuffle_if(sg, active, v, lane) lp_detail_shuffle(sg, lp_ballot(sg, active), v, lane)
#define lp_shuffle_xor_if(sg, active, v, bits) \
  lp_shuffle_if(sg, active, v, lp_local_id(sg) ^ (bits))
#define lp_shuffle_up_if(sg, active, v, delta) \
  lp_shuffle_if(sg, active, v, lp_local_id(sg) - (delta))
#define lp_shuffle_down_if(sg, active, v, delta) \
  lp_shuffle_if(sg, active, v, lp_local_id(sg) + (delta))
#define lp_rotate_if(sg, active, v, delta) lp_clustered_rotate_if(sg, active, v, delta, LP_WIDTH)
#define lp_clustered_rotate_if(sg, active, v, delta, n) \
  lp_shuffle_if(sg, active, v, lp_detail_rotated(sg, delta, n))
#define lp_shuffle_up2_if(sg, active, previous, v, delta) \
  lp_detail_shuffle2(sg, lp_ballot(sg, active), v, previous, lp_local_id(sg) - (delta))
#define lp_shuffle_down2_if(sg, active, v, next, delta) \
  lp_detail_shuffle2(sg, lp_ballot(sg, active), v, next, lp_local_id(sg) + (delta))
#define lp_match_if(sg, active, v) lp_detail_match(sg, lp_ballot(sg, active), v)
#define lp_match_bits_if(sg, active, v, bits) \
  lp_detail_match_bits(sg, lp_ballot(sg, active), v, bits)
#define lp_all_equal_if(sg, active, v) lp_detail_all_equal(sg, lp_ballot(sg, active), v)
