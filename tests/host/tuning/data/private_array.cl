// Indexes an array that is too large for registers.
#include "lanepack/subgroup.h"

LP_KERNEL void private_array(global uint* x) {
  uint counts[1024];
  for (uint k = 0; k < 1024; ++k) counts[k] = x[k];
  counts[x[get_global_id(0)] % 1024] += 1;
  x[get_global_id(0)] = counts[x[0] % 1024];
}
