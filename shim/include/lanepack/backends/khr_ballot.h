// cl_khr_subgroup_ballot. Only sub_group_ballot itself is used: PoCL 7.1 does not link the rest,
// and Intel's CPU runtime (2026.22) gets some of it wrong.

#include "lanepack/backends/built_in.h"

#if defined(LP_DETAIL_KHR_SHUFFLE) && LP_INDEPENDENT_SUBGROUPS
#define LP_NON_UNIFORM 1
#else
#define LP_NON_UNIFORM 0
#endif

LP_DETAIL_INLINE lp_mask lp_ballot(lp_subgroup sg, bool p) {
  lp_detail_expect_all_lanes(sg);
  const uint4 words = sub_group_ballot(p);
#if LP_WIDTH == 64
  return upsample(words.y, words.x);
#else
  return words.x;
#endif
}

LP_DETAIL_INLINE lp_mask lp_detail_present(lp_subgroup sg) {
  const lp_subgroup here = {LP_DETAIL_UNCOUNTED, 0};
  return lp_ballot(here, true);
}
