// Extends movement, arithmetic and packing to vectors, and adds the wider block reads and writes.
// A header apart, because its overloads take a while to compile.
#ifndef LANEPACK_SUBGROUP_VECTOR_H
#define LANEPACK_SUBGROUP_VECTOR_H

// clang-format off
#include "lanepack/subgroup.h"
#include "lanepack/detail/vector_movement.h"
#include "lanepack/detail/hide_names.h"
// clang-format on

#define LP_DETAIL_VECTOR(T, N)                                                                    \
  LP_DETAIL_OVERLOAD T##N lp_detail_collect(lp_subgroup sg, lp_detail_shape shape,                \
                                            lp_detail_operator op, uint cluster, bool active,     \
                                            T##N v) {                                             \
    __private T* const parts = (__private T*)&v;                                                  \
    for (uint k = 0; k < N; ++k)                                                                  \
      parts[k] = lp_detail_collect(sg, shape, op, cluster, active, parts[k]);                     \
    return v;                                                                                     \
  }                                                                                               \
  LP_DETAIL_OVERLOAD T##N lp_detail_segmented(lp_subgroup sg, lp_detail_shape shape,              \
                                              lp_detail_operator op, lp_detail_segments segments, \
                                              T##N v) {                                           \
    __private T* const parts = (__private T*)&v;                                                  \
    for (uint k = 0; k < N; ++k)                                                                  \
      parts[k] = lp_detail_segmented(sg, shape, op, segments, parts[k]);                          \
    return v;                                                                                     \
  }                                                                                               \
  LP_DETAIL_OVERLOAD T##N lp_block_read##N(lp_subgroup sg, const global T* block) {               \
    T##N v;                                                                                       \
    for (uint k = 0; k < N; ++k) ((__private T*)&v)[k] = lp_block_read(sg, block + k * LP_WIDTH); \
    return v;                                                                                     \
  }                                                                                               \
  LP_DETAIL_OVERLOAD void lp_block_write##N(lp_subgroup sg, global T* block, T##N v) {            \
    for (uint k = 0; k < N; ++k) lp_block_write(sg, block + k * LP_WIDTH, ((__private T*)&v)[k]); \
  }                                                                                               \
  LP_DETAIL_SHUFFLE2(T##N)                                                                        \
  LP_DETAIL_PACK(T##N, , , , )

#define LP_DETAIL_INTEGER_VECTOR(T, N) LP_DETAIL_INTEGER(T##N, , , , )

#define LP_DETAIL_VECTORS(T, BITS, WIDE, LEAST, MOST) LP_DETAIL_LENGTHS(LP_DETAIL_VECTOR, T)
#define LP_DETAIL_INTEGER_VECTORS(T, BITS, WIDE, LEAST, MOST) \
  LP_DETAIL_LENGTHS(LP_DETAIL_INTEGER_VECTOR, T)
LP_DETAIL_TYPES(LP_DETAIL_VECTORS)
LP_DETAIL_INTEGERS(LP_DETAIL_INTEGER_VECTORS)

#include "lanepack/detail/restore_names.h"

#endif
