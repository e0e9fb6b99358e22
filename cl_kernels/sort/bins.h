// Sharing the bins of a digit among the lanes of a work-group.
#pragma once

#include "group/shape.h"
#include "input/ordinal.h"

#define LPK_BINS_EACH ((LPK_BINS + LPK_WORK_GROUP - 1) / LPK_WORK_GROUP)

#if LPK_BINS_EACH <= 8
#define LPK_UNROLL_BINS LPK_UNROLL
#else
#define LPK_UNROLL_BINS LPK_DONT_UNROLL
#endif

// Before a statement that runs for this lane's `k`-th bin. A lane's bins are consecutive.
#define LPK_FOR_OWN_BINS(sg, k, bin)                                                          \
  LPK_UNROLL_BINS for (uint k = 0, bin = lp_linear_id(sg) * LPK_BINS_EACH; k < LPK_BINS_EACH; \
                       ++k, ++bin) if (LPK_BINS % LPK_WORK_GROUP == 0 || bin < LPK_BINS)
