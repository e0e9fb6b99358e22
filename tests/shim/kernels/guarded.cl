// Calls in branches that the whole work-group takes or skips, each before a store by one lane.
#include "lanepack/subgroup.h"

LP_KERNEL void in_a_loop(global const int* in, global int* out) {
  LP_SUBGROUP(sg);
  const int n = in[4];
  const size_t i = get_global_id(0);
  int t = 0;
  for (int r = 0; r < n; r++) {
    if (r != get_group_id(0)) {
      t += lp_reduce_add(sg, in[i]);
      if (lp_local_id(sg) == 0) out[i] = t;
    }
  }
}

LP_KERNEL void alone(global const int* in, global int* out) {
  LP_SUBGROUP(sg);
  const int n = in[4];
  const size_t i = get_global_id(0);
  int t = in[i];
  if (n > 1) t = lp_reduce_add(sg, t);
  if (lp_local_id(sg) == 0) out[i] = t;
}
