// What khr_ballot, khr and intel share: the core subgroup built-ins.

#include "lanepack/backends/hardware.h"

#define LP_DETAIL_BUILT_IN

// From version 13 clang needs no pragma, and in PoCL 7.1 it warns of one.
#if defined(cl_khr_subgroups) && !(defined(__clang_major__) && __clang_major__ >= 13)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#ifdef cl_intel_required_subgroup_size
#define LP_DETAIL_PIN_WIDTH __attribute__((intel_reqd_sub_group_size(LP_WIDTH)))
#elif defined(cl_qcom_reqd_sub_group_size)
// Left alone, Adreno's compiler gives each kernel half a wave or a whole one, by its registers.
#pragma OPENCL EXTENSION cl_qcom_reqd_sub_group_size : enable
#define LP_DETAIL_PIN_WIDTH __attribute__((qcom_reqd_sub_group_size("half")))
#endif

#if defined(cl_khr_subgroup_shuffle) && !defined(LP_DETAIL_LACKS_KHR_SHUFFLE)
#define LP_DETAIL_KHR_SHUFFLE
#endif

// PoCL 7.1 builds its subgroup functions from work-group barriers.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define LP_INDEPENDENT_SUBGROUPS 0
#else
#define LP_INDEPENDENT_SUBGROUPS 1
#endif

LP_DETAIL_INLINE uint lp_local_id(lp_subgroup sg) { return get_sub_group_local_id(); }
LP_DETAIL_INLINE uint lp_id(lp_subgroup sg) { return get_sub_group_id(); }

// Mesa's rusticl (25.0, 26.2) gives the full width as the size of a short subgroup.
LP_DETAIL_INLINE uint lp_size(lp_subgroup sg) {
  if (LP_DETAIL_WHOLE_SUBGROUPS) return LP_WIDTH;
#ifdef LP_DETAIL_INTEL_CPU
  return get_sub_group_size();
#else
  return min(get_sub_group_size(), lp_detail_work_items() - lp_id(sg) * LP_WIDTH);
#endif
}

LP_DETAIL_INLINE uint lp_num_subgroups(lp_subgroup sg) {
  return LP_DETAIL_WHOLE_SUBGROUPS ? lp_detail_work_items() / LP_WIDTH : get_num_sub_groups();
}

// OpenCL lets only the last subgroup be short. Intel's CPU runtime (2026.22) ends one with every
// row instead, and keeps the local ids' order.
LP_DETAIL_INLINE uint lp_linear_id(lp_subgroup sg) {
#ifdef LP_DETAIL_INTEL_CPU
  return lp_detail_work_item();
#else
  return lp_id(sg) * LP_WIDTH + lp_local_id(sg);
#endif
}

// Intel's GPU compiler (IGC 1.0.12504) aborts on a barrier whose flags are a function's parameter.
#define lp_barrier(sg, flags) ((void)(sg), sub_group_barrier(flags))

// That compiler takes lane 0 for any constant lane whose word feeds emulated 64-bit arithmetic, or
// on Xe-HPG two bitwise operators. IGC 2.40 still does in differences. So it is shown no constant
// lane, and a 64-bit sum, which it builds from one, is ours.
#ifdef cl_intel_driver_diagnostics  // No other has it.
#define LP_DETAIL_HIDDEN(lane) ((lane) + (get_num_groups(0) == 0))
#define LP_DETAIL_SUMS_LONGS 0
#else
#define LP_DETAIL_HIDDEN(lane) (lane)
#define LP_DETAIL_SUMS_LONGS 1
#endif

LP_DETAIL_INLINE uint lp_detail_broadcast_word(lp_subgroup sg, uint word, uint lane) {
  return sub_group_broadcast(word, LP_DETAIL_HIDDEN(lane));
}

// Some lanes alone may make a ballot or a shuffle, but not a plain lp_ call. The checker of
// `lanepack run` learns that from a barrier.
LP_DETAIL_INLINE void lp_detail_expect_all_lanes(lp_subgroup sg) {
#if defined(__LANEPACK_CHECKS__) && __LANEPACK_CHECKS__
  if (!sg.divergent) sub_group_barrier(0);
#endif
}

// A ballot from the core built-ins alone.
LP_DETAIL_INLINE lp_mask lp_detail_ballot_by_sum(lp_subgroup sg, bool p) {
  return sub_group_reduce_add((lp_mask)p << lp_local_id(sg));
}

LP_DETAIL_INLINE uint lp_detail_shuffle_word(lp_subgroup sg, uint word, uint lane) {
#if LP_BACKEND == LP_BACKEND_INTEL
  lp_detail_expect_all_lanes(sg);
  return intel_sub_group_shuffle(word, LP_DETAIL_HIDDEN(lane));
#elif defined(LP_DETAIL_KHR_SHUFFLE)
  lp_detail_expect_all_lanes(sg);
  return sub_group_shuffle(word, LP_DETAIL_HIDDEN(lane));
#else
  uint taken = 0;
#pragma nounroll
  for (uint source = 0; source < (LP_INDEPENDENT_SUBGROUPS ? lp_size(sg) : LP_WIDTH); ++source) {
    const uint offered = sub_group_broadcast(word, source);
    taken = source == lane ? offered : taken;
  }
  return taken;
#endif
}

// `name` is only ever pasted, since PoCL defines min and max as macros.
#define LP_DETAIL_TRY_BUILT_IN(OP, name)                                         \
  if (op == OP && cluster >= LP_WIDTH && !sg.divergent) {                        \
    if (shape == LP_DETAIL_REDUCE) return sub_group_reduce_##name(v);            \
    if (shape == LP_DETAIL_INCLUSIVE) return sub_group_scan_inclusive_##name(v); \
    return sub_group_scan_exclusive_##name(v);                                   \
  }
#define LP_DETAIL_FOLD(T)                                                   \
  if (LP_DETAIL_SUMS_LONGS || sizeof(T) < 8 || shape != LP_DETAIL_REDUCE) { \
    LP_DETAIL_TRY_BUILT_IN(LP_DETAIL_ADD, add)                              \
  }                                                                         \
  LP_DETAIL_TRY_BUILT_IN(LP_DETAIL_MIN, min)                                \
  LP_DETAIL_TRY_BUILT_IN(LP_DETAIL_MAX, max)                                \
  return lp_detail_butterfly(sg, shape, op, cluster, identity, v);
