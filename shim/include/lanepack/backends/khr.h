// cl_khr_subgroups or OpenCL C 3.0's subgroups, without a ballot.

#include "lanepack/backends/built_in.h"

#define LP_NON_UNIFORM 0

LP_DETAIL_INLINE lp_mask lp_ballot(lp_subgroup sg, bool p) {
  return lp_detail_ballot_by_sum(sg, p);
}
