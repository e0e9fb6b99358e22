// Scans that start again at each head.

// The members below this lane that are in its segment.
LP_DETAIL_INLINE lp_mask lp_detail_earlier(lp_subgroup sg, lp_mask heads) {
  const uint start = lp_detail_highest_lane((heads & lp_le_mask(sg)) | 1);
  return (lp_detail_members(sg) & lp_lt_mask(sg)) >> start << start;
}

// The last of the `earlier` lanes in the block next to that of `lane`; `lane` itself if none is.
LP_DETAIL_INLINE uint lp_detail_carrier(lp_mask members, lp_mask earlier, uint lane, uint block) {
  const uint last = (lane ^ block) | (block - 1);
  const lp_mask there = earlier & lp_detail_first_lanes(block) << (last & ~(block - 1));
  return there == 0 ? lane : members == LP_DETAIL_ALL_LANES ? last : lp_detail_highest_lane(there);
}

// The butterfly of arithmetic.h, in which a block's last member holds the total of its open
// segment. The loop plainly runs at least once, as the emulation needs on PoCL 3.1.
#define LP_DETAIL_SEGMENTED_FOLD(T, BITS, WIDE, LEAST, MOST)                                      \
  LP_DETAIL_OVERLOAD T lp_detail_segmented_fold(lp_subgroup sg, lp_detail_shape shape,            \
                                                lp_detail_operator op, lp_mask heads, T identity, \
                                                T v) {                                            \
    const lp_mask earlier = lp_detail_earlier(sg, heads);                                         \
    const uint lane = lp_local_id(sg);                                                            \
    T prefix = identity;                                                                          \
    uint block = 1;                                                                               \
    do {                                                                                          \
      const uint source = lp_detail_carrier(lp_detail_members(sg), earlier, lane, block);         \
      const T other = lp_detail_fetch(sg, false, v, source);                                      \
      v = source != lane ? lp_detail_combine(op, other, v) : v;                                   \
      prefix = source != lane ? lp_detail_combine(op, other, prefix) : prefix;                    \
    } while ((block *= 2) < LP_WIDTH);                                                            \
    return shape == LP_DETAIL_INCLUSIVE ? v : prefix;                                             \
  }
LP_DETAIL_WIDE_TYPES(LP_DETAIL_SEGMENTED_FOLD)

typedef struct {
  lp_mask heads;   // Those of the subgroup that take part.
  lp_mask active;  // Whether this lane does. As wide, so that there is no padding.
} lp_detail_segments;

LP_DETAIL_INLINE lp_detail_segments lp_detail_find_segments(lp_subgroup sg, bool active,
                                                            bool head) {
  const lp_detail_segments segments = {lp_ballot_if(sg, active, head), active};
  return segments;
}

#define LP_DETAIL_SEGMENTED(HANDLE, T, WIDE, LEAST, MOST)                                      \
  LP_DETAIL_OVERLOAD T lp_detail_segmented(HANDLE scope, lp_detail_shape shape,                \
                                           lp_detail_operator op, lp_detail_segments segments, \
                                           T v) {                                              \
    const bool active = segments.active;                                                       \
    LP_DETAIL_RETURN_WIDENED(                                                                  \
        T, WIDE, LEAST, MOST,                                                                  \
        lp_detail_segmented_fold(scope, shape, op, segments.heads, identity, x))               \
  }
#define LP_DETAIL_SUBGROUP_SEGMENTED(T, BITS, WIDE, LEAST, MOST) \
  LP_DETAIL_SEGMENTED(lp_subgroup, T, WIDE, LEAST, MOST)
LP_DETAIL_TYPES(LP_DETAIL_SUBGROUP_SEGMENTED)

#define lp_detail_segmented_scan(sg, shape, op, active, head, v) \
  lp_detail_segmented(sg, shape, op, lp_detail_find_segments(sg, active, head), v)

#define lp_segmented_scan_inclusive_add_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_ADD, active, head, v)
#define lp_segmented_scan_inclusive_mul_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_MUL, active, head, v)
#define lp_segmented_scan_inclusive_min_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_MIN, active, head, v)
#define lp_segmented_scan_inclusive_max_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_MAX, active, head, v)
#define lp_segmented_scan_inclusive_and_if(sg, active, head, v)                  \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_AND, active, head, \
                           lp_detail_integer(v))
#define lp_segmented_scan_inclusive_or_if(sg, active, head, v)                  \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_OR, active, head, \
                           lp_detail_integer(v))
#define lp_segmented_scan_inclusive_xor_if(sg, active, head, v)                  \
  lp_detail_segmented_scan(sg, LP_DETAIL_INCLUSIVE, LP_DETAIL_XOR, active, head, \
                           lp_detail_integer(v))

#define lp_segmented_scan_exclusive_add_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_ADD, active, head, v)
#define lp_segmented_scan_exclusive_mul_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_MUL, active, head, v)
#define lp_segmented_scan_exclusive_min_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_MIN, active, head, v)
#define lp_segmented_scan_exclusive_max_if(sg, active, head, v) \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_MAX, active, head, v)
#define lp_segmented_scan_exclusive_and_if(sg, active, head, v)                  \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_AND, active, head, \
                           lp_detail_integer(v))
#define lp_segmented_scan_exclusive_or_if(sg, active, head, v)                  \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_OR, active, head, \
                           lp_detail_integer(v))
#define lp_segmented_scan_exclusive_xor_if(sg, active, head, v)                  \
  lp_detail_segmented_scan(sg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_XOR, active, head, \
                           lp_detail_integer(v))

#define lp_segmented_scan_inclusive_add(sg, head, v) \
  lp_segmented_scan_inclusive_add_if(sg, true, head, v)
#define lp_segmented_scan_inclusive_mul(sg, head, v) \
  lp_segmented_scan_inclusive_mul_if(sg, true, head, v)
#define lp_segmented_scan_inclusive_min(sg, head, v) \
  lp_segmented_scan_inclusive_min_if(sg, true, head, v)
#define lp_segmented_scan_inclusive_max(sg, head, v) \
  lp_segmented_scan_inclusive_max_if(sg, true, head, v)
#define lp_segmented_scan_inclusive_and(sg, head, v) \
  lp_segmented_scan_inclusive_and_if(sg, true, head, v)
#define lp_segmented_scan_inclusive_or(sg, head, v) \
  lp_segmented_scan_inclusive_or_if(sg, true, head, v)
#define lp_segmented_scan_inclusive_xor(sg, head, v) \
  lp_segmented_scan_inclusive_xor_if(sg, true, head, v)

#define lp_segmented_scan_exclusive_add(sg, head, v) \
  lp_segmented_scan_exclusive_add_if(sg, true, head, v)
#define lp_segmented_scan_exclusive_mul(sg, head, v) \
  lp_segmented_scan_exclusive_mul_if(sg, true, head, v)
#define lp_segmented_scan_exclusive_min(sg, head, v) \
  lp_segmented_scan_exclusive_min_if(sg, true, head, v)
#define lp_segmented_scan_exclusive_max(sg, head, v) \
  lp_segmented_scan_exclusive_max_if(sg, true, head, v)
#define lp_segmented_scan_exclusive_and(sg, head, v) \
  lp_segmented_scan_exclusive_and_if(sg, true, head, v)
#define lp_segmented_scan_exclusive_or(sg, head, v) \
  lp_segmented_scan_exclusive_or_if(sg, true, head, v)
#define lp_segmented_scan_exclusive_xor(sg, head, v) \
  lp_segmented_scan_exclusive_xor_if(sg, true, head, v)
