// Moving vectors between lanes, a component at a time.
#ifndef LANEPACK_DETAIL_VECTOR_MOVEMENT_H
#define LANEPACK_DETAIL_VECTOR_MOVEMENT_H

#include "lanepack/detail/hide_names.h"

// PoCL warns, at the caller's line, of how vectors wider than the CPU's are passed. These are
// inlined.
#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(__has_warning)
#if __has_warning("-Wpsabi")
#pragma clang diagnostic ignored "-Wpsabi"
#endif
#endif

#define LP_DETAIL_LENGTHS(X, T) X(T, 2) X(T, 3) X(T, 4) X(T, 8) X(T, 16)

#define LP_DETAIL_FETCH_VECTOR(T, N)                                                               \
  LP_DETAIL_OVERLOAD T##N lp_detail_fetch(lp_subgroup sg, bool same_source, T##N v, uint source) { \
    __private T* const parts = (__private T*)&v;                                                   \
    for (uint k = 0; k < N; ++k) parts[k] = lp_detail_fetch(sg, same_source, parts[k], source);    \
    return v;                                                                                      \
  }
#define LP_DETAIL_FETCH_VECTORS(T, BITS, WIDE, LEAST, MOST) \
  LP_DETAIL_LENGTHS(LP_DETAIL_FETCH_VECTOR, T)
LP_DETAIL_TYPES(LP_DETAIL_FETCH_VECTORS)

#include "lanepack/detail/restore_names.h"

#endif
