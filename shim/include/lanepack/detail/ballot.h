// Lane masks, and all that follows from a ballot.

LP_DETAIL_INLINE uint lp_max_size(lp_subgroup sg) { return LP_WIDTH; }

#ifdef LP_DETAIL_HARDWARE
#define LP_DETAIL_DIVERGENT(sg) (sg).divergent
#else
#define LP_DETAIL_DIVERGENT(sg) false
#endif

// The lanes that make the current call.
LP_DETAIL_INLINE lp_mask lp_detail_members(lp_subgroup sg) {
#ifdef LP_DETAIL_HARDWARE
  if (sg.divergent) return sg.present;
#endif
  return lp_detail_first_lanes(lp_size(sg));
}

LP_DETAIL_INLINE lp_mask lp_eq_mask(lp_subgroup sg) { return (lp_mask)1 << lp_local_id(sg); }

LP_DETAIL_INLINE lp_mask lp_lt_mask(lp_subgroup sg) {
#ifdef LP_DETAIL_LT_MASK
  return LP_DETAIL_LT_MASK;
#else
  return lp_eq_mask(sg) - 1;
#endif
}

LP_DETAIL_INLINE lp_mask lp_le_mask(lp_subgroup sg) { return lp_lt_mask(sg) << 1 | 1; }
LP_DETAIL_INLINE lp_mask lp_ge_mask(lp_subgroup sg) {
  return lp_detail_members(sg) & ~lp_lt_mask(sg);
}
LP_DETAIL_INLINE lp_mask lp_gt_mask(lp_subgroup sg) {
  return lp_detail_members(sg) & ~lp_le_mask(sg);
}

LP_DETAIL_INLINE int lp_detail_has_lane(lp_mask lanes, uint lane) {
  return lane < LP_WIDTH && (lanes >> lane & 1) != 0;
}

LP_DETAIL_INLINE int lp_ballot_bit_extract(lp_subgroup sg, lp_mask m, uint lane) {
  return lp_detail_has_lane(m & lp_detail_members(sg), lane);
}

LP_DETAIL_INLINE int lp_inverse_ballot(lp_subgroup sg, lp_mask m) {
  return (m & lp_eq_mask(sg)) != 0;
}

LP_DETAIL_INLINE uint lp_ballot_bit_count(lp_subgroup sg, lp_mask m) {
  return lp_detail_count_lanes(m & lp_detail_members(sg));
}

LP_DETAIL_INLINE uint lp_ballot_inclusive_scan(lp_subgroup sg, lp_mask m) {
  return LP_DETAIL_POPCOUNT(m & lp_le_mask(sg));
}

LP_DETAIL_INLINE uint lp_ballot_exclusive_scan(lp_subgroup sg, lp_mask m) {
  return LP_DETAIL_POPCOUNT(m & lp_lt_mask(sg));
}

// LP_WIDTH if no lane is set.
LP_DETAIL_INLINE uint lp_ballot_find_lsb(lp_subgroup sg, lp_mask m) {
  return lp_detail_lowest_lane(m & lp_detail_members(sg));
}

// UINT_MAX if no lane is set.
LP_DETAIL_INLINE uint lp_ballot_find_msb(lp_subgroup sg, lp_mask m) {
  return lp_detail_highest_lane(m & lp_detail_members(sg));
}

LP_DETAIL_INLINE uint lp_count(lp_subgroup sg, bool p) {
  return LP_DETAIL_POPCOUNT(lp_ballot(sg, p));
}

LP_DETAIL_INLINE uint lp_rank(lp_subgroup sg, bool p) {
  return lp_ballot_exclusive_scan(sg, lp_ballot(sg, p));
}

LP_DETAIL_INLINE uint lp_rank_inclusive(lp_subgroup sg, bool p) {
  return lp_ballot_inclusive_scan(sg, lp_ballot(sg, p));
}

LP_DETAIL_INLINE int lp_any(lp_subgroup sg, bool p) { return lp_ballot(sg, p) != 0; }
LP_DETAIL_INLINE int lp_all(lp_subgroup sg, bool p) { return !lp_any(sg, !p); }
LP_DETAIL_INLINE int lp_elect(lp_subgroup sg) { return lp_local_id(sg) == 0; }

LP_DETAIL_INLINE lp_mask lp_ballot_if(lp_subgroup sg, bool active, bool p) {
  return lp_ballot(sg, active & p);
}
LP_DETAIL_INLINE uint lp_count_if(lp_subgroup sg, bool active, bool p) {
  return lp_count(sg, active & p);
}
LP_DETAIL_INLINE uint lp_rank_if(lp_subgroup sg, bool active, bool p) {
  return lp_rank(sg, active & p);
}
LP_DETAIL_INLINE uint lp_rank_inclusive_if(lp_subgroup sg, bool active, bool p) {
  return lp_rank_inclusive(sg, active & p);
}
LP_DETAIL_INLINE int lp_any_if(lp_subgroup sg, bool active, bool p) {
  return lp_any(sg, active & p);
}
LP_DETAIL_INLINE int lp_all_if(lp_subgroup sg, bool active, bool p) {
  return !lp_any(sg, active & !p);
}
LP_DETAIL_INLINE int lp_elect_if(lp_subgroup sg, bool active) {
  return (lp_rank(sg, active) == 0) & active;
}
