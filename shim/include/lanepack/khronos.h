// The subgroup operations under their Khronos names, with no handle. See docs/layer.md.
//
//     kernel void sums(global const float* x, global float* out) {
//       out[get_global_id(0)] = sub_group_reduce_add(x[get_global_id(0)]);
//     }
#ifndef LANEPACK_KHRONOS_H
#define LANEPACK_KHRONOS_H

// clang-format off
#include "lanepack/subgroup.h"
#include "lanepack/detail/vector_movement.h"
// clang-format on

#ifndef LP_DETAIL_HARDWARE
#error "lanepack/khronos.h needs hardware subgroups; lanepack/subgroup.h works on every device"
#else

// A compiler warns of a pragma that enables an extension it lacks.
#pragma clang diagnostic ignored "-Wignored-pragmas"

// Where the compiler has a name already, as a function or as a macro, ours takes its place.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmacro-redefined"

// clang-format off
#include "lanepack/detail/hide_names.h"
#include "lanepack/detail/khronos/handles.h"
#include "lanepack/detail/khronos/work_items.h"
#include "lanepack/detail/khronos/votes.h"
#include "lanepack/detail/khronos/movement.h"
#include "lanepack/detail/khronos/arithmetic.h"
#include "lanepack/detail/restore_names.h"
// clang-format on

#define __opencl_c_subgroups 1
#define cl_khr_subgroups 1
#define cl_khr_subgroup_extended_types 1

// These promise that some lanes alone may make a call.
#if LP_NON_UNIFORM
#define cl_khr_subgroup_ballot 1
#define cl_khr_subgroup_clustered_reduce 1
#define cl_khr_subgroup_non_uniform_arithmetic 1
#define cl_khr_subgroup_non_uniform_vote 1
#define cl_khr_subgroup_rotate 1
#define cl_khr_subgroup_shuffle 1
#define cl_khr_subgroup_shuffle_relative 1
#endif

#pragma clang diagnostic pop

#endif
#endif
