// The kernels of work_group_test.cpp. Each result is an array of one item a work-item.
#include "lanepack/work_group.h"

LP_KERNEL void folds(global const T* x, global T* out) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  const uint n = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint i = lp_linear_id(sg);
  const T mine = x[i];
  out[i] = lp_work_group_reduce_max(wg, mine);
  out[n + i] = lp_work_group_scan_inclusive_add(wg, mine);
  out[2 * n + i] = lp_work_group_scan_exclusive_min(wg, mine);
}

LP_KERNEL void keep_positive(global const T* x, global T* out, global uint* count) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  const T mine = x[lp_linear_id(sg)];
  count[lp_linear_id(sg)] = lp_work_group_compact(wg, mine > 0, mine, out);
}

LP_KERNEL void segments(global const T* x, global const uint* heads, global T* out) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  const uint n = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint i = lp_linear_id(sg);
  out[i] = lp_work_group_segmented_scan_inclusive_add(wg, heads[i], x[i]);
  out[n + i] = lp_work_group_segmented_scan_exclusive_min(wg, heads[i], x[i]);
}

// The votes are on whether a work-item is `source`.
LP_KERNEL void single_out(global const T* x, global const uint* source, global T* out,
                          global int2* votes) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  const uint i = lp_linear_id(sg);
  const int any_is = lp_work_group_any(wg, i == source[0] ? 256 : 0);
  out[i] = lp_work_group_broadcast(wg, x[i], source[1]);
  votes[i] = (int2)(any_is, lp_work_group_all(wg, i != source[0] ? 256 : 0));
}
