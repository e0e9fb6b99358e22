// What every program starts with: the settings, our basic macros, and the user's types.
#pragma once

#include "core/contract.h"

#if !LPK_VECTOR
#define LP_DETAIL_WHOLE_WARPS  // The whole work-group makes every subgroup call here.
#define LP_TRUST_POCL          // These kernels are tested there as they are.
#include "lanepack/subgroup.h"
#define LPK_KERNEL LP_KERNEL
#else
#define LPK_KERNEL __attribute__((reqd_work_group_size(1, 1, 1))) kernel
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
#define LPK_OVERLOAD LPK_INLINE __attribute__((__overloadable__))
#define LPK_UNROLL _Pragma("unroll")
#define LPK_DONT_UNROLL _Pragma("unroll 1")

// Before a loop that strides by the work-group. For AVX-512, PoCL 3.1 makes gathers and scatters of
// it that run too far. A test defines LPK_VECTORISE_STRIDES to see them.
#if defined(POCL_DEVICE_ADDRESS_BITS) && !LPK_VECTOR && !defined(LPK_VECTORISE_STRIDES)
#define LPK_STRIDED _Pragma("clang loop vectorize(disable) interleave(disable)")
#else
#define LPK_STRIDED
#endif

// The first statement of a kernel. In a work-group of one, PoCL 7.1 runs twice the code before a
// barrier that is in a branch, and it adds barriers to any loop that all work-items take alike. So
// it must not know that they do, and the `vector` family, which needs no barrier, has none.
#if defined(POCL_DEVICE_ADDRESS_BITS) && LPK_VECTOR
#define LPK_RUN_ONCE() \
  if (get_local_id(1) != 0) return
#undef barrier
#define barrier(flags)
#else
#define LPK_RUN_ONCE()
#endif

// Before a fold that must round as a scan does. Intel's CPU runtime 2026.22 would vectorise it, and
// so add its floats in another order.
#if LPK_MONOTONIC
#define LPK_IN_ORDER _Pragma("clang loop vectorize(disable) interleave(disable)")
#else
#define LPK_IN_ORDER
#endif

// Local memory that is read after one barrier and written again after the next. PoCL 7.1 would
// repeat the read later. Elsewhere `volatile` would keep each struct that is copied there out of
// registers.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define LPK_SHARED volatile local
#else
#define LPK_SHARED local
#endif

// Binary search. Raises the variable `low` to the first index below `high` for which `is_before`,
// an expression in `middle`, is false, or else to `high`. Indices are of `type`.
#define LPK_BINARY_SEARCH(type, low, high, middle, is_before) \
  for (type lpk_high = (high); low < lpk_high;) {             \
    const type middle = low + (lpk_high - low) / 2;           \
    const bool lpk_before = (is_before);                      \
    low = lpk_before ? middle + 1 : low;                      \
    lpk_high = lpk_before ? lpk_high : middle;                \
  }

// 0, since every launch has one dimension. See host/src/expression/guards.hpp.
LPK_INLINE char lpk_unknown_zero(void) { return get_group_id(2); }

#if !LPK_FP64
// Stands for `double` in the user's types and sources, which can then move one but do no
// arithmetic.
typedef struct {
  ulong lp_bits;
} lpk_double_without_fp64;
#endif

#if LPK_USERS_TYPES
#include "definitions"
#endif
