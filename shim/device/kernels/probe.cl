// Calls each primitive of a back end once. probe.cpp holds the answers.
#include "lanepack/subgroup.h"

LP_KERNEL void probe(global ulong* out) {
  LP_SUBGROUP(sg);
  const uint item = lp_linear_id(sg);
#if defined(LP_DETAIL_BUILT_IN) && !defined(cl_intel_required_subgroup_size)
  // The width is a guess. If it is wrong, the calls below would name lanes that do not exist.
  if (get_sub_group_size() != LP_WIDTH) {
    if (get_local_id(0) == 0) vstore2((ulong2)(LP_BACKEND, get_sub_group_size()), 0, out);
    return;
  }
#endif
  const uint lane = lp_local_id(sg);
  const lp_mask ballot = lp_ballot(sg, item % 3 == 0);
  const uint broadcast = lp_broadcast(sg, item, lp_size(sg) - 1);
  const uint shuffled = lp_detail_shuffle_word(sg, item, lp_size(sg) - 1 - lane);
  const uint sum = lp_reduce_add(sg, item);

  // Even a wrong index must stay inside the buffer.
  out += 8 * (item % get_local_size(0));
  out[0] = LP_BACKEND;
  out[1] = lp_size(sg);
  out[2] = lp_id(sg);
  out[3] = lane;
  out[4] = ballot;
  out[5] = broadcast;
  out[6] = shuffled;
  out[7] = sum;
}
