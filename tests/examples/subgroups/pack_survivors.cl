// Each subgroup drops its negative items and packs the rest into local memory, so that the costly
// step which follows runs on neighbouring lanes.
#include "lanepack/subgroup.h"

LP_KERNEL void pack_survivors(global const float* x, global float* roots, global uint* counts) {
  LP_SUBGROUP(sg);
  local float queues[LP_WORK_GROUP_SIZE];
  const uint lane = lp_local_id(sg);
  volatile local float* queue = queues + lp_id(sg) * LP_WIDTH;
  const size_t subgroup = get_group_id(0) * lp_num_subgroups(sg) + lp_id(sg);

  const float item = x[subgroup * LP_WIDTH + lane];
  const lp_mask kept = lp_ballot(sg, item >= 0);
  if (item >= 0) queue[lp_ballot_exclusive_scan(sg, kept)] = item;  // lp_pack does just this.
  lp_barrier(sg, CLK_LOCAL_MEM_FENCE);  // The queue is filled before it is read.

  const uint count = lp_ballot_bit_count(sg, kept);
  if (lane < count) roots[subgroup * LP_WIDTH + lane] = sqrt(queue[lane]);
  if (lp_elect(sg)) counts[subgroup] = count;
}
