// Compiles only if T is an integer type, or a vector of one.
#include "lanepack/subgroup_vector.h"

LP_KERNEL void reduce_xor(global T* x) {
  LP_SUBGROUP(sg);
  *x = lp_reduce_xor(sg, *x);
}
