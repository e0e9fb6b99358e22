// Each kernel stores a count of lanes which Intel's GPU compiler could take for trailing zeros.
#include "lanepack/subgroup.h"

#define COUNT(name, count)                \
  LP_KERNEL void name(global uint* out) { \
    LP_SUBGROUP(sg);                      \
    const uint m = out[get_global_id(0)]; \
    out[get_global_id(0)] = count;        \
  }

COUNT(lowest, lp_ballot_find_lsb(sg, m))
COUNT(below_lowest, lp_ballot_bit_count(sg, ~m&(m - 1)))
COUNT(from_lowest, lp_ballot_bit_count(sg, m | -m))
COUNT(earlier, lp_ballot_exclusive_scan(sg, ~lp_eq_mask(sg)))
