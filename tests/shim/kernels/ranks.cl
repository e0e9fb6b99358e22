// The smallest use of the header.
#include "lanepack/subgroup.h"

LP_KERNEL void ranks(global uint* x) {
  LP_SUBGROUP(sg);
  x[get_global_id(0)] = lp_rank(sg, x[get_global_id(0)]);
}
