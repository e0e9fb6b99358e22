// Calls every subgroup operation. reference.cpp lists each kernel's results, in the same order.
//
// The host defines T, its SCALAR type and LENGTH, INTEGER as 0 or 1, and one of the forms.
#if LENGTH == 1
#include "lanepack/subgroup.h"
#define BLOCK(name) name
#else
#include "lanepack/subgroup_vector.h"
#define JOIN(name, length) name##length
#define WITH_LENGTH(name, length) JOIN(name, length)
#define BLOCK(name) WITH_LENGTH(name, LENGTH)
#endif

// A collective is written CALL(_name, (SG, arguments)), and made by the work-items that are HERE.
// The underscore hides names such as `all` from the macros of PoCL.
#if defined(PLAIN_FORM)
#define CALL(name, arguments) lp##name arguments
#define SG sg
#define HERE true
#elif defined(IF_FORM)
#define CALL(name, arguments) lp##name##_if arguments
#define SG sg, c.active
#define HERE true
#elif defined(NON_UNIFORM_FORM)
#define CALL(name, arguments) lp_non_uniform##name arguments
#define SG sg
#define HERE c.active
#endif

typedef struct {
  ulong mask;
  uint active;
  uint p;
  uint index;
  uint shared;  // The same throughout a work-group.
} control;

typedef union {
  T value;
  ulong word;
} result;

// A work-item's results lie `items` apart. The first three say where it ran.
#define PARAMETERS global const control *controls, global const T *values, global result *out
#define BEGIN                                                                           \
  LP_SUBGROUP(sg);                                                                      \
  const size_t item = get_group_id(0) * lp_detail_work_items() + lp_detail_work_item(); \
  const size_t items = get_num_groups(0) * lp_detail_work_items();                      \
  const control c = controls[item];                                                     \
  const T v __attribute__((unused)) = values[item];                                     \
  const T other __attribute__((unused)) = values[items + item];                         \
  size_t at = item;                                                                     \
  WORD(LP_BACKEND) WORD(lp_id(sg)) WORD(lp_local_id(sg))
#define WORD(expression)     \
  out[at].word = expression; \
  at += items;
#define VALUE(expression)     \
  out[at].value = expression; \
  at += items;
#define CALL_WORD(name, arguments)                   \
  if (HERE) out[at].word = CALL(_##name, arguments); \
  at += items;
#define CALL_VALUE(name, arguments)                   \
  if (HERE) out[at].value = CALL(_##name, arguments); \
  at += items;

// clang-format off
LP_KERNEL void lanes(PARAMETERS) {
  BEGIN
  const lp_mask m = (lp_mask)c.mask;
  WORD(lp_size(sg))
  WORD(lp_max_size(sg))
  WORD(lp_num_subgroups(sg))
  WORD(lp_linear_id(sg))
  WORD(lp_eq_mask(sg))
  WORD(lp_lt_mask(sg))
  WORD(lp_le_mask(sg))
  WORD(lp_gt_mask(sg))
  WORD(lp_ge_mask(sg))
  WORD(lp_inverse_ballot(sg, m))
  WORD(lp_ballot_bit_extract(sg, m, c.index))
  WORD(lp_ballot_bit_count(sg, m))
  WORD(lp_ballot_inclusive_scan(sg, m))
  WORD(lp_ballot_exclusive_scan(sg, m))
  WORD(lp_ballot_find_lsb(sg, m))
  WORD(lp_ballot_find_msb(sg, m))
  CALL_WORD(elect, (SG))
  CALL_WORD(all, (SG, c.p))
  CALL_WORD(any, (SG, c.p))
  CALL_WORD(ballot, (SG, c.p))
  CALL_WORD(count, (SG, c.p))
  CALL_WORD(rank, (SG, c.p))
  CALL_WORD(rank_inclusive, (SG, c.p))
}

LP_KERNEL void movement(PARAMETERS) {
  BEGIN
  CALL_VALUE(broadcast, (SG, v, c.shared % lp_size(sg)))
  CALL_VALUE(broadcast_first, (SG, v))
  CALL_VALUE(shuffle, (SG, v, c.index))
  CALL_VALUE(shuffle_xor, (SG, v, c.index))
  CALL_VALUE(shuffle_up, (SG, v, c.index / 2))
  CALL_VALUE(shuffle_down, (SG, v, c.index / 2))
  CALL_VALUE(rotate, (SG, v, (int)c.shared - 99))
  CALL_VALUE(clustered_rotate, (SG, v, c.shared, 4))
  CALL_VALUE(shuffle_up2, (SG, other, v, c.index))
  CALL_VALUE(shuffle_down2, (SG, v, other, c.index))
#if LENGTH == 1
  CALL_WORD(match, (SG, v))
  CALL_WORD(all_equal, (SG, v))
#endif
#if LENGTH == 1 && INTEGER
  CALL_WORD(match_bits, (SG, v, 3))
  CALL_WORD(match_bits, (SG, v, c.shared))
#endif
}

#define FOLDS(op, cluster)                     \
  CALL_VALUE(reduce_##op, (SG, v))             \
  CALL_VALUE(scan_inclusive_##op, (SG, v))     \
  CALL_VALUE(scan_exclusive_##op, (SG, v))     \
  CALL_VALUE(clustered_reduce_##op, (SG, v, cluster))

LP_KERNEL void arithmetic(PARAMETERS) {
  BEGIN
  FOLDS(add, 1u << c.shared % 8)
  FOLDS(mul, 2)
  FOLDS(min, 8)
  FOLDS(max, 16)
#if INTEGER
  FOLDS(and, 4)
  FOLDS(or, 4)
  FOLDS(xor, 32)
#endif
  const uint rare = c.index % 8 == 0 ? c.p : 0;
  CALL_VALUE(segmented_scan_inclusive_add, (SG, rare, v))
  CALL_VALUE(segmented_scan_exclusive_min, (SG, c.p, v))
#if INTEGER
  CALL_VALUE(segmented_scan_exclusive_xor, (SG, rare, v))
#else
  CALL_VALUE(segmented_scan_exclusive_mul, (SG, rare, v))
#endif
}

// Each subgroup has a list of its own, which starts as `other`. It is appended to as if it held
// one item already, and ended one short.
#define PACKING(list, length, fence)                                   \
  list[lane] = other;                                                  \
  if (lane == 0) *length = 1;                                          \
  lp_barrier(sg, fence);                                               \
  CALL_WORD(append, (SG, c.p, v, list, lp_size(sg) - 1, length))       \
  lp_barrier(sg, fence);                                               \
  WORD(*length)                                                        \
  VALUE(list[lane])                                                    \
  list[lane] = other;                                                  \
  lp_barrier(sg, fence);                                               \
  CALL_WORD(pack, (SG, c.p, v, list))                                  \
  lp_barrier(sg, fence);                                               \
  VALUE(list[lane])

LP_KERNEL void memory(PARAMETERS, global T* global_lists, global uint* global_lengths,
                      local T* local_lists, local uint* local_lengths) {
  BEGIN
  const uint lane = lp_local_id(sg);
  const size_t subgroup = get_group_id(0) * lp_num_subgroups(sg) + lp_id(sg);
  global T* const global_list = global_lists + subgroup * LP_WIDTH;
  local T* const local_list = local_lists + (lp_linear_id(sg) - lane);

  VALUE(BLOCK(lp_block_read)(sg, (global const SCALAR*)values + lp_id(sg)))
  BLOCK(lp_block_write)(sg, (global SCALAR*)global_list, v);
  lp_barrier(sg, CLK_GLOBAL_MEM_FENCE);
  VALUE(BLOCK(lp_block_read)(sg, (global const SCALAR*)global_list))
  lp_barrier(sg, CLK_GLOBAL_MEM_FENCE);

  PACKING(global_list, (global_lengths + subgroup), CLK_GLOBAL_MEM_FENCE)
  PACKING(local_list, (local_lengths + lp_id(sg)), CLK_LOCAL_MEM_FENCE)
}
// clang-format on
