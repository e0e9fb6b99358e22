// A softmax of each row, by one subgroup a row.
#include "lanepack/subgroup.h"

LP_KERNEL void softmax(global const float* x, global float* y, uint rows, uint columns) {
  LP_SUBGROUP(sg);
  const size_t row = get_group_id(0) * lp_num_subgroups(sg) + lp_id(sg);
  // Subgroups past the last row do not return: emulated ones must all reach each reduction.
  const size_t begin = row * columns + lp_local_id(sg);
  const size_t end = row < rows ? (row + 1) * columns : 0;

  float most = -INFINITY;
  for (size_t k = begin; k < end; k += lp_size(sg)) most = fmax(most, x[k]);
  most = lp_reduce_max(sg, most);

  float sum = 0;
  for (size_t k = begin; k < end; k += lp_size(sg)) sum += exp(x[k] - most);
  sum = lp_reduce_add(sg, sum);

  for (size_t k = begin; k < end; k += lp_size(sg)) y[k] = exp(x[k] - most) / sum;
}
