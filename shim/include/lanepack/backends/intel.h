// cl_intel_subgroups, for drivers without the Khronos ballot.

#if !defined(cl_intel_subgroups) || !defined(cl_intel_required_subgroup_size) || LP_WIDTH > 32
#error "the intel back end needs Intel's two subgroup extensions, and a width of 8, 16 or 32"
#endif

#include "lanepack/backends/built_in.h"

#define LP_NON_UNIFORM 0

// Intel's compilers link a ballot that they do not declare, which is cheaper than a sum. PoCL 7.1
// and the layer on NVIDIA lack it, and Intel's CPU runtime (2026.22) gets it wrong at width 32.
#if defined(POCL_DEVICE_ADDRESS_BITS) || defined(__NVPTX__) || \
    (defined(LP_DETAIL_INTEL_CPU) && LP_WIDTH == 32)
LP_DETAIL_INLINE lp_mask lp_ballot(lp_subgroup sg, bool p) {
  return lp_detail_ballot_by_sum(sg, p);
}
#else
uint lp_detail_intel_ballot(bool p) __asm__("intel_sub_group_ballot");
LP_DETAIL_INLINE lp_mask lp_ballot(lp_subgroup sg, bool p) {
  lp_detail_expect_all_lanes(sg);
  return lp_detail_intel_ballot(p);
}
#endif
