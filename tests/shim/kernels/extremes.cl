// The identities of the floating minimum and maximum meet every item.
#include "lanepack/subgroup_vector.h"
#include "lanepack/work_group.h"

LP_KERNEL void extremes(global float* x) {
  LP_SUBGROUP(sg);
  const float own = x[lp_linear_id(sg)];
  const float least = lp_reduce_min_if(sg, own > 2.0f, own);
  x[lp_linear_id(sg)] = 100.0f * least + lp_reduce_max(sg, -own);
}
