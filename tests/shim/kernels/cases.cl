// The kernels of cases_test.cpp.
#include "lanepack/subgroup.h"

typedef struct {
  ulong backend, width, independent, non_uniform, subgroups, size, sum, ballot, bit_count;
} summary;

// One summary a subgroup.
LP_KERNEL void summarise(global const uint* x, global summary* out) {
  LP_SUBGROUP(sg);
  const uint mine = x[lp_linear_id(sg)];
  const lp_mask ballot = lp_ballot(sg, mine);
  const uint sum = lp_reduce_add(sg, mine);
  const summary s = {LP_BACKEND,
                     LP_WIDTH,
                     LP_INDEPENDENT_SUBGROUPS,
                     LP_NON_UNIFORM,
                     lp_num_subgroups(sg),
                     lp_size(sg),
                     sum,
                     ballot,
                     lp_ballot_bit_count(sg, ballot)};
  if (lp_elect(sg)) out[lp_id(sg)] = s;
}

LP_KERNEL void truths(global uint* out) {
  LP_SUBGROUP(sg);
  const uint fraction = lp_count(sg, 0.25f * (float)lp_size(sg) / LP_WIDTH);
  const uint high_bits = lp_count(sg, (ulong)lp_size(sg) << 40);
  out[lp_linear_id(sg)] = fraction + high_bits;
}

LP_KERNEL void two_sources(global uint* out) {
  LP_SUBGROUP(sg);
  out[lp_linear_id(sg)] = lp_shuffle_up2(sg, 100 + lp_local_id(sg), lp_local_id(sg), 2);
}

LP_KERNEL void longs_from_one_lane(global const ulong* x, global ulong* out) {
  LP_SUBGROUP(sg);
  const ulong v = x[lp_linear_id(sg)];
  out += 4 * lp_linear_id(sg);
  out[0] = v - lp_broadcast(sg, v, 7);
  out[1] = v * lp_broadcast(sg, (uint)v, 3);
  out[2] = lp_shuffle(sg, v, 5) * lp_broadcast(sg, v, 6);
  out[3] = (uint)lp_reduce_add(sg, v);
}

LP_KERNEL void bits_from_one_lane(global const uint* x, global uint* out) {
  LP_SUBGROUP(sg);
  const uint v = x[lp_linear_id(sg)];
  out += 4 * lp_linear_id(sg);
  out[0] = lp_broadcast(sg, v, 7) & 255;
  out[1] = (lp_shuffle(sg, v, 5) | 0x0F0F) ^ v;
  out[2] = ~lp_broadcast(sg, v, 3) & v;
  out[3] = mul_hi(lp_shuffle(sg, v, 6), v);
}

LP_KERNEL void append_odd(global uint* list, global uint* length, global const uint* capacity) {
  LP_SUBGROUP(sg);
  const uint x = get_global_id(0);
  lp_append(sg, x % 2, x, list, *capacity, length);
}

__attribute__((noinline)) uint total(lp_subgroup sg, uint x) { return lp_reduce_add(sg, x); }

// An odd number of calls a round, and a branch, so that the emulation's bank varies at run time.
LP_KERNEL void rounds(global uint* x) {
  LP_SUBGROUP(sg);
  global uint* mine = x + get_group_id(0) * get_local_size(0) + lp_linear_id(sg);
  uint value = *(volatile global uint*)mine;
  for (uint k = 0; k < get_group_id(0); ++k) value += total(sg, value);
  if (get_group_id(0) % 2 == 1) value += lp_rank(sg, value % 2);
  *mine = lp_rotate(sg, value, 1);
}

#if LP_INDEPENDENT_SUBGROUPS
LP_KERNEL void first_subgroup_alone(global uint* out) {
  LP_SUBGROUP(sg);
  if (lp_id(sg) == 0) out[lp_linear_id(sg)] = lp_reduce_add(sg, lp_linear_id(sg));
}
#endif

#if LP_NON_UNIFORM
// Lanes leave one by one: a third at once, and the rest after different numbers of rounds.
LP_KERNEL void dwindle(global uint* out) {
  LP_SUBGROUP(sg);
  const uint lane = lp_local_id(sg);
  if (lane % 3 == 0) return;
  uint sum = 0;
  for (uint k = 0; k <= lane % 4; ++k) sum += lp_non_uniform_scan_inclusive_add(sg, lane + k);
  out[lp_linear_id(sg)] = sum;
}
#endif
