// Reductions and scans. Each is a fold: an operator, a shape, and the size of a cluster of lanes.

// Blocks of 1, 2, 4, ... lanes swap totals with their neighbours. Every lane of a block holds its
// total, so any that is present can give it, and the lanes that call need not be contiguous.
#define LP_DETAIL_BUTTERFLY(T)                                                                     \
  LP_DETAIL_OVERLOAD T lp_detail_butterfly(lp_subgroup sg, lp_detail_shape shape,                  \
                                           lp_detail_operator op, uint cluster, T identity, T v) { \
    const lp_mask members = lp_detail_members(sg);                                                 \
    const uint lane = lp_local_id(sg);                                                             \
    T total = v;                                                                                   \
    T prefix = shape == LP_DETAIL_INCLUSIVE ? v : identity;                                        \
    for (uint block = 1; block < cluster; block *= 2) {                                            \
      const uint neighbour = lp_detail_neighbour(members, lane, block);                            \
      const T other = lp_detail_fetch(sg, false, total, neighbour);                                \
      total = neighbour != lane ? lp_detail_combine(op, total, other) : total;                     \
      prefix = neighbour < lane ? lp_detail_combine(op, other, prefix) : prefix;                   \
    }                                                                                              \
    return shape == LP_DETAIL_REDUCE ? total : prefix;                                             \
  }

// A member in the block next to that of `lane`; `lane` itself if there is none.
LP_DETAIL_INLINE uint lp_detail_neighbour(lp_mask members, uint lane, uint block) {
  const lp_mask there = members & lp_detail_first_lanes(block) << ((lane ^ block) & ~(block - 1));
  const uint lowest = there != 0 ? lp_detail_lowest_lane(there) : lane;
  return members == LP_DETAIL_ALL_LANES ? lane ^ block : lowest;
}

#ifndef LP_DETAIL_FOLD
#define LP_DETAIL_FOLD(T) return lp_detail_butterfly(sg, shape, op, cluster, identity, v);
#endif

#define LP_DETAIL_FOLDS(T, BITS, WIDE, LEAST, MOST)                                           \
  LP_DETAIL_BUTTERFLY(T)                                                                      \
  LP_DETAIL_OVERLOAD T lp_detail_fold(lp_subgroup sg, lp_detail_shape shape,                  \
                                      lp_detail_operator op, uint cluster, T identity, T v) { \
    LP_DETAIL_FOLD(T)                                                                         \
  }
LP_DETAIL_WIDE_TYPES(LP_DETAIL_FOLDS)

// Narrow types are widened, and inactive lanes give the identity. Going in, min and max meet the
// identity to drop a NaN; coming out, to bring an empty scan's result into the narrow range.
// FOLD is an expression in `identity` and the widened `x`.
#define LP_DETAIL_RETURN_WIDENED(T, WIDE, LEAST, MOST, FOLD)                            \
  const bool orders = op == LP_DETAIL_MIN || op == LP_DETAIL_MAX;                       \
  const WIDE identity = orders ? (WIDE)(op == LP_DETAIL_MIN ? MOST : LEAST)             \
                               : (WIDE)((op == LP_DETAIL_MUL) - (op == LP_DETAIL_AND)); \
  WIDE x = active ? (WIDE)v : identity;                                                 \
  if (orders) x = lp_detail_combine(op, identity, x);                                   \
  x = FOLD;                                                                             \
  return (T)(orders && sizeof(T) < 4 ? lp_detail_combine(op, identity, x) : x);

#define LP_DETAIL_COLLECT(HANDLE, T, WIDE, LEAST, MOST)                                           \
  LP_DETAIL_OVERLOAD T lp_detail_collect(HANDLE scope, lp_detail_shape shape,                     \
                                         lp_detail_operator op, uint cluster, bool active, T v) { \
    LP_DETAIL_RETURN_WIDENED(                                                                     \
        T, WIDE, LEAST, MOST,                                                                     \
        lp_detail_fold(scope, shape, op, cluster < LP_WIDTH ? cluster : LP_WIDTH, identity, x))   \
  }
#define LP_DETAIL_SUBGROUP_COLLECT(T, BITS, WIDE, LEAST, MOST) \
  LP_DETAIL_COLLECT(lp_subgroup, T, WIDE, LEAST, MOST)
LP_DETAIL_TYPES(LP_DETAIL_SUBGROUP_COLLECT)

// Makes a bitwise operator on floating values a compile error.
#define LP_DETAIL_INTEGER(T, BITS, WIDE, LEAST, MOST) \
  LP_DETAIL_OVERLOAD T lp_detail_integer(T v) { return v; }
LP_DETAIL_INTEGERS(LP_DETAIL_INTEGER)

#define lp_detail_reduce(sg, op, active, v, cluster) \
  lp_detail_collect(sg, LP_DETAIL_REDUCE, op, cluster, active, v)
#define lp_detail_inclusive(sg, op, active, v) \
  lp_detail_collect(sg, LP_DETAIL_INCLUSIVE, op, LP_WIDTH, active, v)
#define lp_detail_exclusive(sg, op, active, v) \
  lp_detail_collect(sg, LP_DETAIL_EXCLUSIVE, op, LP_WIDTH, active, v)

#define lp_clustered_reduce_add_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_ADD, active, v, n)
#define lp_clustered_reduce_mul_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_MUL, active, v, n)
#define lp_clustered_reduce_min_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_MIN, active, v, n)
#define lp_clustered_reduce_max_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_MAX, active, v, n)
#define lp_clustered_reduce_and_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_AND, active, lp_detail_integer(v), n)
#define lp_clustered_reduce_or_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_OR, active, lp_detail_integer(v), n)
#define lp_clustered_reduce_xor_if(sg, active, v, n) \
  lp_detail_reduce(sg, LP_DETAIL_XOR, active, lp_detail_integer(v), n)

#define lp_scan_inclusive_add_if(sg, active, v) lp_detail_inclusive(sg, LP_DETAIL_ADD, active, v)
#define lp_scan_inclusive_mul_if(sg, active, v) lp_detail_inclusive(sg, LP_DETAIL_MUL, active, v)
#define lp_scan_inclusive_min_if(sg, active, v) lp_detail_inclusive(sg, LP_DETAIL_MIN, active, v)
#define lp_scan_inclusive_max_if(sg, active, v) lp_detail_inclusive(sg, LP_DETAIL_MAX, active, v)
#define lp_scan_inclusive_and_if(sg, active, v) \
  lp_detail_inclusive(sg, LP_DETAIL_AND, active, lp_detail_integer(v))
#define lp_scan_inclusive_or_if(sg, active, v) \
  lp_detail_inclusive(sg, LP_DETAIL_OR, active, lp_detail_integer(v))
#define lp_scan_inclusive_xor_if(sg, active, v) \
  lp_detail_inclusive(sg, LP_DETAIL_XOR, active, lp_detail_integer(v))

#define lp_scan_exclusive_add_if(sg, active, v) lp_detail_exclusive(sg, LP_DETAIL_ADD, active, v)
#define lp_scan_exclusive_mul_if(sg, active, v) lp_detail_exclusive(sg, LP_DETAIL_MUL, active, v)
#define lp_scan_exclusive_min_if(sg, active, v) lp_detail_exclusive(sg, LP_DETAIL_MIN, active, v)
#define lp_scan_exclusive_max_if(sg, active, v) lp_detail_exclusive(sg, LP_DETAIL_MAX, active, v)
#define lp_scan_exclusive_and_if(sg, active, v) \
  lp_detail_exclusive(sg, LP_DETAIL_AND, active, lp_detail_integer(v))
#define lp_scan_exclusive_or_if(sg, active, v) \
  lp_detail_exclusive(sg, LP_DETAIL_OR, active, lp_detail_integer(v))
#define lp_scan_exclusive_xor_if(sg, active, v) \
  lp_detail_exclusive(sg, LP_DETAIL_XOR, active, lp_detail_integer(v))

#define lp_reduce_add_if(sg, active, v) lp_clustered_reduce_add_if(sg, active, v, LP_WIDTH)
#define lp_reduce_mul_if(sg, active, v) lp_clustered_reduce_mul_if(sg, active, v, LP_WIDTH)
#define lp_reduce_min_if(sg, active, v) lp_clustered_reduce_min_if(sg, active, v, LP_WIDTH)
#define lp_reduce_max_if(sg, active, v) lp_clustered_reduce_max_if(sg, active, v, LP_WIDTH)
#define lp_reduce_and_if(sg, active, v) lp_clustered_reduce_and_if(sg, active, v, LP_WIDTH)
#define lp_reduce_or_if(sg, active, v) lp_clustered_reduce_or_if(sg, active, v, LP_WIDTH)
#define lp_reduce_xor_if(sg, active, v) lp_clustered_reduce_xor_if(sg, active, v, LP_WIDTH)

#define lp_reduce_add(sg, v) lp_reduce_add_if(sg, true, v)
#define lp_reduce_mul(sg, v) lp_reduce_mul_if(sg, true, v)
#define lp_reduce_min(sg, v) lp_reduce_min_if(sg, true, v)
#define lp_reduce_max(sg, v) lp_reduce_max_if(sg, true, v)
#define lp_reduce_and(sg, v) lp_reduce_and_if(sg, true, v)
#define lp_reduce_or(sg, v) lp_reduce_or_if(sg, true, v)
#define lp_reduce_xor(sg, v) lp_reduce_xor_if(sg, true, v)

#define lp_scan_inclusive_add(sg, v) lp_scan_inclusive_add_if(sg, true, v)
#define lp_scan_inclusive_mul(sg, v) lp_scan_inclusive_mul_if(sg, true, v)
#define lp_scan_inclusive_min(sg, v) lp_scan_inclusive_min_if(sg, true, v)
#define lp_scan_inclusive_max(sg, v) lp_scan_inclusive_max_if(sg, true, v)
#define lp_scan_inclusive_and(sg, v) lp_scan_inclusive_and_if(sg, true, v)
#define lp_scan_inclusive_or(sg, v) lp_scan_inclusive_or_if(sg, true, v)
#define lp_scan_inclusive_xor(sg, v) lp_scan_inclusive_xor_if(sg, true, v)

#define lp_scan_exclusive_add(sg, v) lp_scan_exclusive_add_if(sg, true, v)
#define lp_scan_exclusive_mul(sg, v) lp_scan_exclusive_mul_if(sg, true, v)
#define lp_scan_exclusive_min(sg, v) lp_scan_exclusive_min_if(sg, true, v)
#define lp_scan_exclusive_max(sg, v) lp_scan_exclusive_max_if(sg, true, v)
#define lp_scan_exclusive_and(sg, v) lp_scan_exclusive_and_if(sg, true, v)
#define lp_scan_exclusive_or(sg, v) lp_scan_exclusive_or_if(sg, true, v)
#define lp_scan_exclusive_xor(sg, v) lp_scan_exclusive_xor_if(sg, true, v)

#define lp_clustered_reduce_add(sg, v, n) lp_clustered_reduce_add_if(sg, true, v, n)
#define lp_clustered_reduce_mul(sg, v, n) lp_clustered_reduce_mul_if(sg, true, v, n)
#define lp_clustered_reduce_min(sg, v, n) lp_clustered_reduce_min_if(sg, true, v, n)
#define lp_clustered_reduce_max(sg, v, n) lp_clustered_reduce_max_if(sg, true, v, n)
#define lp_clustered_reduce_and(sg, v, n) lp_clustered_reduce_and_if(sg, true, v, n)
#define lp_clustered_reduce_or(sg, v, n) lp_clustered_reduce_or_if(sg, true, v, n)
#define lp_clustered_reduce_xor(sg, v, n) lp_clustered_reduce_xor_if(sg, true, v, n)
