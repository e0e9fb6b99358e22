// The lanes that share a byte, found in both ways. docs/speed.md gives their instructions.
#include "lanepack/subgroup.h"

LP_KERNEL void match(global const T* x, global uint* out) {
  LP_SUBGROUP(sg);
  out[get_global_id(0)] = (uint)lp_match(sg, (uchar)x[get_global_id(0)]);
}

LP_KERNEL void match_bits(global const T* x, global uint* out) {
  LP_SUBGROUP(sg);
  out[get_global_id(0)] = (uint)lp_match_bits(sg, x[get_global_id(0)], 8);
}
