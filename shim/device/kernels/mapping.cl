// Reports each work-item's subgroup and lane, x running fastest.
#include "lanepack/subgroup.h"

LP_KERNEL void mapping(global uint2* out) {
  LP_SUBGROUP(sg);
  out[lp_detail_work_item()] = (uint2)(lp_id(sg), lp_local_id(sg));
}
