// What every program starts with: the host's settings, the user's definitions, and the types.
//
// The host writes "settings" and "definitions" for each program; see host/src/program/recipe.hpp.
#pragma once

#include "settings"

#if !LPK_VECTOR
#define LP_DETAIL_WHOLE_WARPS  // The whole work-group makes every subgroup call here.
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
#define LPK_INLINE static inline __attribute__((always_inline))
#endif
#define LPK_UNROLL _Pragma("unroll")
#define LPK_DONT_UNROLL _Pragma("unroll 1")

#include "definitions"
#include "types.h"
