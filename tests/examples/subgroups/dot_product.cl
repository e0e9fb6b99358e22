// A dot product in two launches. With no atomics, it gives the same bits each time.
#include "lanepack/subgroup.h"

// Leaves one partial sum a subgroup.
LP_KERNEL void multiply(global const float* x, global const float* y, uint n,
                        global float* partials) {
  LP_SUBGROUP(sg);
  float sum = 0;
  for (size_t k = get_global_id(0); k < n; k += get_global_size(0)) sum += x[k] * y[k];
  sum = lp_reduce_add(sg, sum);
  if (lp_elect(sg)) partials[get_group_id(0) * lp_num_subgroups(sg) + lp_id(sg)] = sum;
}

// Runs as a single subgroup.
LP_KERNEL void finish(global const float* partials, uint n, global float* total) {
  LP_SUBGROUP(sg);
  float sum = 0;
  for (uint k = lp_local_id(sg); k < n; k += lp_size(sg)) sum += partials[k];
  sum = lp_reduce_add(sg, sum);
  if (lp_elect(sg)) *total = sum;
}
