// Subgroup barriers, votes, ballots and masks.

BUILT_IN void sub_group_barrier(cl_mem_fence_flags flags) { __lp_meet(SITE, LP_CPU_ALL_LANES); }
BUILT_IN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  if (scope != memory_scope_sub_group && scope != memory_scope_work_group) __lp_fence(flags);
  sub_group_barrier(flags);
}

static ulong ballot_of(uint who, bool p) {
  if (WIDENED) return __lp_meet_to_poll(p);
  global uchar* votes = __lp_posts(1);
  votes[__lp_lane()] = p;
  return __lp_meet_to_vote(SITE, who, votes);
}

static uint lowest_caller(void) { return ctz(__lp_meet(SITE, LP_CPU_ANY_LANES)); }

BUILT_IN int sub_group_any(int p) { return ballot_of(LP_CPU_ALL_LANES, p) != 0; }
BUILT_IN int sub_group_all(int p) { return ballot_of(LP_CPU_ALL_LANES, !p) == 0; }
BUILT_IN int sub_group_non_uniform_any(int p) { return ballot_of(LP_CPU_ANY_LANES, p) != 0; }
BUILT_IN int sub_group_non_uniform_all(int p) { return ballot_of(LP_CPU_ANY_LANES, !p) == 0; }
BUILT_IN int sub_group_elect(void) { return lowest_caller() == __lp_lane(); }

static ulong full_width(void) { return ~0ul >> (64 - __lp_width()); }
static ulong own_lane(void) { return 1ul << __lp_lane(); }
static ulong lanes_below(void) { return own_lane() - 1; }
static uint4 to_words(ulong lanes) { return (uint4)(as_uint2(lanes & full_width()), 0, 0); }
static ulong to_lanes(uint4 words) { return as_ulong(words.xy) & full_width(); }

BUILT_IN uint4 sub_group_ballot(int p) { return to_words(ballot_of(LP_CPU_ANY_LANES, p)); }

// Intel's compilers link this without declaring it.
uint intel_sub_group_ballot(bool p) { return ballot_of(LP_CPU_ANY_LANES, p); }

BUILT_IN uint4 get_sub_group_eq_mask(void) { return to_words(own_lane()); }
BUILT_IN uint4 get_sub_group_lt_mask(void) { return to_words(lanes_below()); }
BUILT_IN uint4 get_sub_group_le_mask(void) { return to_words(lanes_below() | own_lane()); }
BUILT_IN uint4 get_sub_group_ge_mask(void) { return to_words(~lanes_below()); }
BUILT_IN uint4 get_sub_group_gt_mask(void) { return to_words(~lanes_below() & ~own_lane()); }

BUILT_IN int sub_group_inverse_ballot(uint4 words) { return (to_lanes(words) & own_lane()) != 0; }
BUILT_IN int sub_group_ballot_bit_extract(uint4 words, uint lane) {
  return to_lanes(words) >> lane & 1;
}
BUILT_IN uint sub_group_ballot_bit_count(uint4 words) { return popcount(to_lanes(words)); }
BUILT_IN uint sub_group_ballot_inclusive_scan(uint4 words) {
  return popcount(to_lanes(words) & (lanes_below() | own_lane()));
}
BUILT_IN uint sub_group_ballot_exclusive_scan(uint4 words) {
  return popcount(to_lanes(words) & lanes_below());
}
BUILT_IN uint sub_group_ballot_find_lsb(uint4 words) { return ctz(to_lanes(words)); }
BUILT_IN uint sub_group_ballot_find_msb(uint4 words) { return 63 - clz(to_lanes(words)); }
