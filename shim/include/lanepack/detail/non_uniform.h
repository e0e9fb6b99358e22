// Calls that only some lanes reach. Each is the ordinary call, on a handle that names those lanes.

LP_DETAIL_INLINE lp_subgroup lp_detail_here(lp_subgroup sg) {
  const lp_subgroup here = {true, lp_detail_present(sg)};
  return here;
}

#define lp_non_uniform_elect(sg) lp_elect_if(lp_detail_here(sg), true)
#define lp_non_uniform_all(sg, p) lp_all(lp_detail_here(sg), p)
#define lp_non_uniform_any(sg, p) lp_any(lp_detail_here(sg), p)
#define lp_non_uniform_ballot(sg, p) lp_ballot(lp_detail_here(sg), p)
#define lp_non_uniform_count(sg, p) lp_count(lp_detail_here(sg), p)
#define lp_non_uniform_rank(sg, p) lp_rank(lp_detail_here(sg), p)
#define lp_non_uniform_rank_inclusive(sg, p) lp_rank_inclusive(lp_detail_here(sg), p)
#define lp_non_uniform_all_equal(sg, v) lp_all_equal(lp_detail_here(sg), v)
#define lp_non_uniform_match(sg, v) lp_match(lp_detail_here(sg), v)
#define lp_non_uniform_match_bits(sg, v, bits) lp_match_bits(lp_detail_here(sg), v, bits)

#define lp_non_uniform_broadcast(sg, v, lane) lp_shuffle(lp_detail_here(sg), v, lane)
#define lp_non_uniform_broadcast_first(sg, v) lp_broadcast_first(lp_detail_here(sg), v)
#define lp_non_uniform_shuffle(sg, v, lane) lp_shuffle(lp_detail_here(sg), v, lane)
#define lp_non_uniform_shuffle_xor(sg, v, bits) lp_shuffle_xor(lp_detail_here(sg), v, bits)
#define lp_non_uniform_shuffle_up(sg, v, delta) lp_shuffle_up(lp_detail_here(sg), v, delta)
#define lp_non_uniform_shuffle_down(sg, v, delta) lp_shuffle_down(lp_detail_here(sg), v, delta)
#define lp_non_uniform_rotate(sg, v, delta) lp_rotate(lp_detail_here(sg), v, delta)
#define lp_non_uniform_clustered_rotate(sg, v, delta, n) \
  lp_clustered_rotate(lp_detail_here(sg), v, delta, n)
#define lp_non_uniform_shuffle_up2(sg, previous, v, delta) \
  lp_shuffle_up2(lp_detail_here(sg), previous, v, delta)
#define lp_non_uniform_shuffle_down2(sg, v, next, delta) \
  lp_shuffle_down2(lp_detail_here(sg), v, next, delta)
#define lp_non_uniform_pack(sg, keep, v, out) lp_pack(lp_detail_here(sg), keep, v, out)
#define lp_non_uniform_append(sg, keep, v, list, capacity, length) \
  lp_append(lp_detail_here(sg), keep, v, list, capacity, length)

#define lp_non_uniform_reduce_add(sg, v) lp_reduce_add(lp_detail_here(sg), v)
#define lp_non_uniform_reduce_mul(sg, v) lp_reduce_mul(lp_detail_here(sg), v)
#define lp_non_uniform_reduce_min(sg, v) lp_reduce_min(lp_detail_here(sg), v)
#define lp_non_uniform_reduce_max(sg, v) lp_reduce_max(lp_detail_here(sg), v)
#define lp_non_uniform_reduce_and(sg, v) lp_reduce_and(lp_detail_here(sg), v)
#define lp_non_uniform_reduce_or(sg, v) lp_reduce_or(lp_detail_here(sg), v)
#define lp_non_uniform_reduce_xor(sg, v) lp_reduce_xor(lp_detail_here(sg), v)

#define lp_non_uniform_scan_inclusive_add(sg, v) lp_scan_inclusive_add(lp_detail_here(sg), v)
#define lp_non_uniform_scan_inclusive_mul(sg, v) lp_scan_inclusive_mul(lp_detail_here(sg), v)
#define lp_non_uniform_scan_inclusive_min(sg, v) lp_scan_inclusive_min(lp_detail_here(sg), v)
#define lp_non_uniform_scan_inclusive_max(sg, v) lp_scan_inclusive_max(lp_detail_here(sg), v)
#define lp_non_uniform_scan_inclusive_and(sg, v) lp_scan_inclusive_and(lp_detail_here(sg), v)
#define lp_non_uniform_scan_inclusive_or(sg, v) lp_scan_inclusive_or(lp_detail_here(sg), v)
#define lp_non_uniform_scan_inclusive_xor(sg, v) lp_scan_inclusive_xor(lp_detail_here(sg), v)

#define lp_non_uniform_scan_exclusive_add(sg, v) lp_scan_exclusive_add(lp_detail_here(sg), v)
#define lp_non_uniform_scan_exclusive_mul(sg, v) lp_scan_exclusive_mul(lp_detail_here(sg), v)
#define lp_non_uniform_scan_exclusive_min(sg, v) lp_scan_exclusive_min(lp_detail_here(sg), v)
#define lp_non_uniform_scan_exclusive_max(sg, v) lp_scan_exclusive_max(lp_detail_here(sg), v)
#define lp_non_uniform_scan_exclusive_and(sg, v) lp_scan_exclusive_and(lp_detail_here(sg), v)
#define lp_non_uniform_scan_exclusive_or(sg, v) lp_scan_exclusive_or(lp_detail_here(sg), v)
#define lp_non_uniform_scan_exclusive_xor(sg, v) lp_scan_exclusive_xor(lp_detail_here(sg), v)

#define lp_non_uniform_clustered_reduce_add(sg, v, n) \
  lp_clustered_reduce_add(lp_detail_here(sg), v, n)
#define lp_non_uniform_clustered_reduce_mul(sg, v, n) \
  lp_clustered_reduce_mul(lp_detail_here(sg), v, n)
#define lp_non_uniform_clustered_reduce_min(sg, v, n) \
  lp_clustered_reduce_min(lp_detail_here(sg), v, n)
#define lp_non_uniform_clustered_reduce_max(sg, v, n) \
  lp_clustered_reduce_max(lp_detail_here(sg), v, n)
#define lp_non_uniform_clustered_reduce_and(sg, v, n) \
  lp_clustered_reduce_and(lp_detail_here(sg), v, n)
#define lp_non_uniform_clustered_reduce_or(sg, v, n) \
  lp_clustered_reduce_or(lp_detail_here(sg), v, n)
#define lp_non_uniform_clustered_reduce_xor(sg, v, n) \
  lp_clustered_reduce_xor(lp_detail_here(sg), v, n)

#define lp_non_uniform_segmented_scan_inclusive_add(sg, head, v) \
  lp_segmented_scan_inclusive_add(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_inclusive_mul(sg, head, v) \
  lp_segmented_scan_inclusive_mul(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_inclusive_min(sg, head, v) \
  lp_segmented_scan_inclusive_min(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_inclusive_max(sg, head, v) \
  lp_segmented_scan_inclusive_max(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_inclusive_and(sg, head, v) \
  lp_segmented_scan_inclusive_and(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_inclusive_or(sg, head, v) \
  lp_segmented_scan_inclusive_or(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_inclusive_xor(sg, head, v) \
  lp_segmented_scan_inclusive_xor(lp_detail_here(sg), head, v)

#define lp_non_uniform_segmented_scan_exclusive_add(sg, head, v) \
  lp_segmented_scan_exclusive_add(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_exclusive_mul(sg, head, v) \
  lp_segmented_scan_exclusive_mul(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_exclusive_min(sg, head, v) \
  lp_segmented_scan_exclusive_min(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_exclusive_max(sg, head, v) \
  lp_segmented_scan_exclusive_max(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_exclusive_and(sg, head, v) \
  lp_segmented_scan_exclusive_and(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_exclusive_or(sg, head, v) \
  lp_segmented_scan_exclusive_or(lp_detail_here(sg), head, v)
#define lp_non_uniform_segmented_scan_exclusive_xor(sg, head, v) \
  lp_segmented_scan_exclusive_xor(lp_detail_here(sg), head, v)
