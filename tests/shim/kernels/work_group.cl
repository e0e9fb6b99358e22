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
