// What every program starts with: the host's settings, the user's types, and ours.
//
// The host writes "settings", "definitions", "sources" and the expressions for each program; see
// host/src/program/recipe.hpp.
#pragma once

#include "settings"

#if !LPK_VECTOR
#define LP_DETAIL_WHOLE_WARPS  // The whole work-group makes every subgroup call here.
#define LP_TRUST_POCL          // These kernels are tested there as they are.
#include "lanepack/subgroup.h"
#endif

#pragma OPENCL FP_CONTRACT OFF
#if LPK_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef __clang__
// PoCL prints a count of warnings to the process's stderr. NVIDIA's compiler only warns of an
// unknown function, and fails later with no line number.
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wimplicit-function-declaration"
#endif

#ifndef LPK_INLINE
#define LPK_INLINE static inline __attribute__((__always_inline__))
#endif
#define LPK_UNROLL _Pragma("unroll")
#define LPK_DONT_UNROLL _Pragma("unroll 1")

// Before a loop that strides by the work-group. For AVX-512, PoCL 3.1 makes gathers and scatters of
// it that run too far. A test defines LPK_VECTORISE_STRIDES to see them.
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(LPK_VECTORISE_STRIDES)
#define LPK_STRIDED _Pragma("clang loop vectorize(disable) interleave(disable)")
#else
#define LPK_STRIDED
#endif

#include "definitions"
#include "types.h"
