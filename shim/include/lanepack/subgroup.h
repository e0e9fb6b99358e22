// Subgroup operations for every OpenCL device. docs/subgroups.md gives each one's contract.
//
//     LP_KERNEL void ranks(global const float* x, global uint* out) {
//       LP_SUBGROUP(sg);
//       out[get_global_id(0)] = lp_rank(sg, x[get_global_id(0)] > 0);
//     }
#ifndef LANEPACK_SUBGROUP_H
#define LANEPACK_SUBGROUP_H

// clang-format off
#include "lanepack/backends/select.h"
#include "lanepack/detail/hide_names.h"
#include "lanepack/detail/base.h"
// clang-format on

// A back end supplies:
//   lp_subgroup, LP_SUBGROUP, LP_SCRATCH_BYTES, LP_INDEPENDENT_SUBGROUPS, LP_NON_UNIFORM
//   lp_local_id, lp_id, lp_size, lp_num_subgroups, lp_linear_id, lp_barrier, lp_ballot
//   lp_detail_shuffle_word, lp_detail_broadcast_word: a uint from a lane that is present
//   lp_detail_present, where LP_NON_UNIFORM is 1: the lanes that are executing this call
// It may also replace what these macros stand for:
//   LP_DETAIL_PIN_WIDTH, LP_DETAIL_LT_MASK, LP_DETAIL_MATCH_WORD, LP_DETAIL_FOLD,
//   LP_DETAIL_PLACE, LP_DETAIL_MARK_SITE, LP_DETAIL_DEVICE_FENCE
// It defines LP_DETAIL_CHEAP_MATCH if a match costs about as much as one ballot.
#if LP_BACKEND == LP_BACKEND_KHR_BALLOT
#include "lanepack/backends/khr_ballot.h"
#elif LP_BACKEND == LP_BACKEND_KHR
#include "lanepack/backends/khr.h"
#elif LP_BACKEND == LP_BACKEND_INTEL
#include "lanepack/backends/intel.h"
#elif LP_BACKEND == LP_BACKEND_PTX
#include "lanepack/backends/ptx.h"
#elif LP_BACKEND == LP_BACKEND_AMDGCN
#include "lanepack/backends/amdgcn.h"
#elif LP_BACKEND == LP_BACKEND_EMULATED
#include "lanepack/backends/emulated.h"
#elif LP_BACKEND == LP_DETAIL_BACKEND_ONE_LANE
#include "lanepack/backends/one_lane.h"
#else
#error "LP_BACKEND is none of the LP_BACKEND_* names"
#endif

#ifndef LP_DETAIL_PIN_WIDTH
#define LP_DETAIL_PIN_WIDTH
#endif
#ifdef LP_WORK_GROUP_SIZE
#define LP_KERNEL \
  kernel LP_DETAIL_PIN_WIDTH __attribute__((reqd_work_group_size(LP_WORK_GROUP_SIZE, 1, 1)))
#else
#define LP_KERNEL kernel LP_DETAIL_PIN_WIDTH
#endif

// The rest is derived, each part from those before it.
// clang-format off
#include "lanepack/detail/ballot.h"
#include "lanepack/detail/movement.h"
#include "lanepack/detail/arithmetic.h"
#include "lanepack/detail/segments.h"
#include "lanepack/detail/memory.h"
#if LP_NON_UNIFORM
#include "lanepack/detail/non_uniform.h"
#endif
#include "lanepack/detail/restore_names.h"
// clang-format on

#endif
