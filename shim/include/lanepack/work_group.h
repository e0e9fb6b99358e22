// Votes, reductions, scans and compaction across a work-group, in the order of lp_linear_id.
// The whole work-group reaches each call.
//
//     LP_SUBGROUP(sg);
//     LP_WORK_GROUP(wg, sg);
//     const float total = lp_work_group_reduce_add(wg, x);
#ifndef LANEPACK_WORK_GROUP_H
#define LANEPACK_WORK_GROUP_H

// clang-format off
#include "lanepack/subgroup.h"
#include "lanepack/detail/hide_names.h"
// clang-format on

// Room for the totals of this many subgroups. Any more take turns.
#define LP_DETAIL_TOTALS 32
#define LP_WORK_GROUP_SCRATCH_BYTES (8 * LP_DETAIL_TOTALS)

typedef struct {
  lp_subgroup sg;
  volatile local ulong* totals;
} lp_work_group;

#define LP_WORK_GROUP(name, subgroup)                    \
  local ulong lp_detail_totals_##name[LP_DETAIL_TOTALS]; \
  lp_work_group name __attribute__((__unused__)) = {subgroup, lp_detail_totals_##name}

// Folds the totals of the subgroups from `first` on, each given by its last lane, onto `*all`.
// Returns what `*all` was when this subgroup's turn came.
#define LP_DETAIL_ACROSS(T)                                                                  \
  LP_DETAIL_OVERLOAD T lp_detail_across(lp_work_group wg, lp_detail_operator op, uint first, \
                                        T total, private T* all) {                           \
    volatile local T* totals = (volatile local T*)wg.totals;                                 \
    const uint subgroups = lp_num_subgroups(wg.sg);                                          \
    const bool last = lp_local_id(wg.sg) == lp_size(wg.sg) - 1;                              \
    T before = *all;                                                                         \
    for (uint done = 0; done <= subgroups - 1; done += LP_DETAIL_TOTALS) {                   \
      const uint slot = lp_id(wg.sg) - done;                                                 \
      if (last && slot < LP_DETAIL_TOTALS) totals[slot] = total;                             \
      barrier(CLK_LOCAL_MEM_FENCE); /* Totals are written before they are read, */           \
      for (uint k = 0; k < min(subgroups - done, (uint)LP_DETAIL_TOTALS); ++k) {             \
        before = k == slot ? *all : before;                                                  \
        if (done + k >= first) *all = lp_detail_combine(op, *all, totals[k]);                \
      }                                                                                      \
      barrier(CLK_LOCAL_MEM_FENCE); /* and read before they are replaced. */                 \
    }                                                                                        \
    return before;                                                                           \
  }

#define LP_DETAIL_WORK_GROUP_FOLD(T, BITS, WIDE, LEAST, MOST)                                 \
  LP_DETAIL_ACROSS(T)                                                                         \
  LP_DETAIL_OVERLOAD T lp_detail_fold(lp_work_group wg, lp_detail_shape shape,                \
                                      lp_detail_operator op, uint cluster, T identity, T v) { \
    const T own = lp_detail_fold(wg.sg, shape, op, cluster, identity, v);                     \
    const T total = shape == LP_DETAIL_EXCLUSIVE ? lp_detail_combine(op, own, v) : own;       \
    T all = identity;                                                                         \
    const T before = lp_detail_across(wg, op, 0, total, &all);                                \
    return shape == LP_DETAIL_REDUCE ? all : lp_detail_combine(op, before, own);              \
  }
LP_DETAIL_WIDE_TYPES(LP_DETAIL_WORK_GROUP_FOLD)

// A function, because a program's macro may be named as the member `sg` is.
LP_DETAIL_INLINE lp_detail_segments lp_detail_work_group_segments(lp_work_group wg, bool head) {
  return lp_detail_find_segments(wg.sg, true, head);
}

// The last subgroup before this one that has a head, or 0.
LP_DETAIL_INLINE uint lp_detail_open_segment(lp_work_group wg, lp_mask heads) {
  uint all = 0;
  return lp_detail_across(wg, LP_DETAIL_MAX, 0, heads != 0 ? lp_id(wg.sg) : 0u, &all);
}

#define LP_DETAIL_WORK_GROUP_SEGMENTED_FOLD(T, BITS, WIDE, LEAST, MOST)                           \
  LP_DETAIL_OVERLOAD T lp_detail_segmented_fold(lp_work_group wg, lp_detail_shape shape,          \
                                                lp_detail_operator op, lp_mask heads, T identity, \
                                                T v) {                                            \
    const T own = lp_detail_segmented_fold(wg.sg, shape, op, heads, identity, v);                 \
    const T total = shape == LP_DETAIL_EXCLUSIVE ? lp_detail_combine(op, own, v) : own;           \
    T all = identity;                                                                             \
    const T before = lp_detail_across(wg, op, lp_detail_open_segment(wg, heads), total, &all);    \
    return (heads & lp_le_mask(wg.sg)) != 0 ? own : lp_detail_combine(op, before, own);           \
  }
LP_DETAIL_WIDE_TYPES(LP_DETAIL_WORK_GROUP_SEGMENTED_FOLD)

LP_DETAIL_INLINE int lp_work_group_any(lp_work_group wg, bool p) {
  int all = 0;
  lp_detail_across(wg, LP_DETAIL_OR, 0, lp_any(wg.sg, p), &all);
  return all;
}

LP_DETAIL_INLINE int lp_work_group_all(lp_work_group wg, bool p) {
  return !lp_work_group_any(wg, !p);
}

// Gives the number of work-items before this one in which `p` is true, and sets `*count` to all.
LP_DETAIL_INLINE uint lp_work_group_rank(lp_work_group wg, bool p, private uint* count) {
  const lp_mask kept = lp_ballot(wg.sg, p);
  *count = 0;
  return lp_detail_across(wg, LP_DETAIL_ADD, 0, (uint)popcount(kept), count) +
         lp_ballot_exclusive_scan(wg.sg, kept);
}

#define LP_DETAIL_COMPACT_INTO(SPACE, T)                                      \
  LP_DETAIL_OVERLOAD uint lp_detail_compact(lp_work_group wg, bool keep, T v, \
                                            volatile SPACE T* out) {          \
    uint count;                                                               \
    const uint rank = lp_work_group_rank(wg, keep, &count);                   \
    if (keep) out[rank] = v;                                                  \
    return count;                                                             \
  }

#define LP_DETAIL_WORK_GROUP_BROADCAST(T)                                            \
  LP_DETAIL_OVERLOAD T lp_work_group_broadcast(lp_work_group wg, T v, uint source) { \
    volatile local T* offered = (volatile local T*)wg.totals;                        \
    if (lp_linear_id(wg.sg) == source) *offered = v;                                 \
    barrier(CLK_LOCAL_MEM_FENCE); /* It is written before it is read, */             \
    const T taken = *offered;                                                        \
    barrier(CLK_LOCAL_MEM_FENCE); /* and read before it is replaced. */              \
    return taken;                                                                    \
  }

#define LP_DETAIL_WORK_GROUP_TYPE(T, BITS, WIDE, LEAST, MOST) \
  LP_DETAIL_COLLECT(lp_work_group, T, WIDE, LEAST, MOST)      \
  LP_DETAIL_SEGMENTED(lp_work_group, T, WIDE, LEAST, MOST)    \
  LP_DETAIL_WORK_GROUP_BROADCAST(T)                           \
  LP_DETAIL_COMPACT_INTO(local, T)                            \
  LP_DETAIL_COMPACT_INTO(global, T)
LP_DETAIL_TYPES(LP_DETAIL_WORK_GROUP_TYPE)

#define lp_work_group_compact(wg, keep, v, out) lp_detail_compact(wg, keep, v, out)

#define lp_work_group_reduce_add(wg, v) lp_reduce_add(wg, v)
#define lp_work_group_reduce_mul(wg, v) lp_reduce_mul(wg, v)
#define lp_work_group_reduce_min(wg, v) lp_reduce_min(wg, v)
#define lp_work_group_reduce_max(wg, v) lp_reduce_max(wg, v)
#define lp_work_group_reduce_and(wg, v) lp_reduce_and(wg, v)
#define lp_work_group_reduce_or(wg, v) lp_reduce_or(wg, v)
#define lp_work_group_reduce_xor(wg, v) lp_reduce_xor(wg, v)

#define lp_work_group_scan_inclusive_add(wg, v) lp_scan_inclusive_add(wg, v)
#define lp_work_group_scan_inclusive_mul(wg, v) lp_scan_inclusive_mul(wg, v)
#define lp_work_group_scan_inclusive_min(wg, v) lp_scan_inclusive_min(wg, v)
#define lp_work_group_scan_inclusive_max(wg, v) lp_scan_inclusive_max(wg, v)
#define lp_work_group_scan_inclusive_and(wg, v) lp_scan_inclusive_and(wg, v)
#define lp_work_group_scan_inclusive_or(wg, v) lp_scan_inclusive_or(wg, v)
#define lp_work_group_scan_inclusive_xor(wg, v) lp_scan_inclusive_xor(wg, v)

#define lp_work_group_scan_exclusive_add(wg, v) lp_scan_exclusive_add(wg, v)
#define lp_work_group_scan_exclusive_mul(wg, v) lp_scan_exclusive_mul(wg, v)
#define lp_work_group_scan_exclusive_min(wg, v) lp_scan_exclusive_min(wg, v)
#define lp_work_group_scan_exclusive_max(wg, v) lp_scan_exclusive_max(wg, v)
#define lp_work_group_scan_exclusive_and(wg, v) lp_scan_exclusive_and(wg, v)
#define lp_work_group_scan_exclusive_or(wg, v) lp_scan_exclusive_or(wg, v)
#define lp_work_group_scan_exclusive_xor(wg, v) lp_scan_exclusive_xor(wg, v)

#define lp_detail_work_group_segmented_scan(wg, shape, op, head, v) \
  lp_detail_segmented(wg, shape, op, lp_detail_work_group_segments(wg, head), v)

#define lp_work_group_segmented_scan_inclusive_add(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_ADD, head, v)
#define lp_work_group_segmented_scan_inclusive_mul(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_MUL, head, v)
#define lp_work_group_segmented_scan_inclusive_min(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_MIN, head, v)
#define lp_work_group_segmented_scan_inclusive_max(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_MAX, head, v)
#define lp_work_group_segmented_scan_inclusive_and(wg, head, v)                     \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_AND, head, \
                                      lp_detail_integer(v))
#define lp_work_group_segmented_scan_inclusive_or(wg, head, v)                     \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_OR, head, \
                                      lp_detail_integer(v))
#define lp_work_group_segmented_scan_inclusive_xor(wg, head, v)                     \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_INCLUSIVE, LP_DETAIL_XOR, head, \
                                      lp_detail_integer(v))

#define lp_work_group_segmented_scan_exclusive_add(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_ADD, head, v)
#define lp_work_group_segmented_scan_exclusive_mul(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_MUL, head, v)
#define lp_work_group_segmented_scan_exclusive_min(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_MIN, head, v)
#define lp_work_group_segmented_scan_exclusive_max(wg, head, v) \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_MAX, head, v)
#define lp_work_group_segmented_scan_exclusive_and(wg, head, v)                     \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_AND, head, \
                                      lp_detail_integer(v))
#define lp_work_group_segmented_scan_exclusive_or(wg, head, v)                     \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_OR, head, \
                                      lp_detail_integer(v))
#define lp_work_group_segmented_scan_exclusive_xor(wg, head, v)                     \
  lp_detail_work_group_segmented_scan(wg, LP_DETAIL_EXCLUSIVE, LP_DETAIL_XOR, head, \
                                      lp_detail_integer(v))

#include "lanepack/detail/restore_names.h"

#endif
