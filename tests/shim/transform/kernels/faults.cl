// Each kernel has one fault, on the line that says what the checker must report at width 8.
#define KERNEL(name) kernel void name(global uint* out)
#define LANE get_sub_group_local_id()
#define OUT out[get_global_id(0)]

KERNEL(call_in_a_branch) {
  if (LANE != 1) OUT = sub_group_reduce_add(LANE);  // reach this call; missing lanes: 1
}

KERNEL(call_after_a_return) {
  if (LANE >= 5) return;
  OUT = sub_group_any(LANE);  // reach this call; missing lanes: 5-7
}

KERNEL(call_on_extra_trips) {
  for (uint trip = 0; trip < 1 + LANE % 2; ++trip)
    OUT += sub_group_scan_exclusive_max(trip);  // reach this call; missing lanes: 0, 2, 4, 6
}

uint helper(uint v) {
  return sub_group_broadcast(v, 0);  // reach this call; missing lanes: 4-7
}
KERNEL(call_in_a_helper) {
  if (LANE < 4) OUT = helper(LANE);
}

KERNEL(call_in_one_work_group) {
  if (get_group_id(0) != 1 || get_local_id(0) != 10)
    sub_group_barrier(0);  // reach this call; (1, 0, 0), subgroup 1; missing lanes: 2
}

KERNEL(barrier_in_one_subgroup) {
  if (get_sub_group_id() == 0)
    barrier(CLK_LOCAL_MEM_FENCE);  // reach this barrier; subgroup 1; missing lanes: 0-7
}

KERNEL(barrier_after_a_return) {
  if (get_local_id(0) == 3) return;
  barrier(CLK_LOCAL_MEM_FENCE);  // reach this barrier; subgroup 0; missing lanes: 3
}

KERNEL(work_group_call_in_a_branch) {
  if (get_local_id(0) < 16) OUT = work_group_reduce_add(1);  // this barrier; subgroup 2; lanes: 0-3
}

KERNEL(broadcast_from_two_lanes) {
  OUT = sub_group_broadcast(LANE, LANE / 6);  // different lanes to broadcast; lowest: 6-7
}

KERNEL(broadcast_beyond_a_short_subgroup) {
  OUT = sub_group_broadcast(LANE, 7);  // broadcast from a lane that does not; subgroup 2; one: 0-3
}

KERNEL(shuffle_as_broadcast_from_an_idle_lane) {
  if (LANE > 0) OUT = sub_group_non_uniform_broadcast(LANE, 0);  // is not active; one: 1-
}

KERNEL(block_in_a_short_subgroup) {
  OUT = intel_sub_group_block_read(out + 100);  // short subgroup; subgroup 2; missing lanes: 4-7
}

KERNEL(misaligned_block_write) {
  if (get_sub_group_id() == 0) intel_sub_group_block_write2(out + 1, 0);  // misaligned; lanes: 0-7
}

KERNEL(misaligned_block_read) {
  global uint* block = (global uint*)((global uchar*)out + 402);
  if (get_sub_group_id() == 0) OUT = intel_sub_group_block_read(block);  // misaligned
}

KERNEL(shuffle_from_an_idle_lane) {
  if (LANE != 2) OUT = sub_group_shuffle_xor(LANE, 1);  // is not active; one: 3
}

KERNEL(shuffle_beyond_a_short_subgroup) {
  OUT = intel_sub_group_shuffle(LANE, LANE + 1 & 7);  // is not active; subgroup 2; one: 3
}

#include "lanepack/subgroup.h"

KERNEL(lp_rank_in_a_branch) {
  LP_SUBGROUP(sg);
  if (LANE != 3) OUT = lp_rank(sg, true);  // reach this call; missing lanes: 3
}

KERNEL(lp_shuffle_in_a_branch) {
  LP_SUBGROUP(sg);
  if (LANE != 0) OUT = lp_shuffle_down(sg, LANE, 1);  // reach this call; missing lanes: 0
}

KERNEL(lp_broadcast_from_two_lanes) {
  LP_SUBGROUP(sg);
  OUT = lp_broadcast(sg, LANE, LANE == 2);  // different lanes to broadcast; lowest: 2
}
