// Reductions and scans over a subgroup, or over its clusters.

#define FOLD(T, WIDE, LEAST, MOST)                                                \
  static BUILT_IN T fold(uint who, uint op, uint shape, uint cluster, T v) {      \
    const WIDE identity = op == LP_CPU_min   ? (WIDE)MOST                         \
                          : op == LP_CPU_max ? (WIDE)LEAST                        \
                          : op == LP_CPU_and ? (WIDE)-1                           \
                                             : (WIDE)(op == LP_CPU_mul);          \
    if (WIDENED) return __lp_meet_to_combine(v, op, shape, cluster, (T)identity); \
    global WIDE* posts = post((WIDE)v);                                           \
    __lp_meet_to_fold_##WIDE(SITE, who, posts, op, shape, cluster, identity);     \
    return (T)posts[__lp_lane()];                                                 \
  }
SCALARS(FOLD)

// `name` is what the functions call the operator, and `value` what they make of `v`.
#define NON_UNIFORM_SHAPE(T, shape, name, op, value)                       \
  BUILT_IN T sub_group_non_uniform_##shape##_##name(T v) {                 \
    return fold(LP_CPU_ANY_LANES, LP_CPU_##op, LP_CPU_##shape, 64, value); \
  }
#define NON_UNIFORM_FOLDS(T, name, op, value)                                  \
  NON_UNIFORM_SHAPE(T, reduce, name, op, value)                                \
  NON_UNIFORM_SHAPE(T, scan_inclusive, name, op, value)                        \
  NON_UNIFORM_SHAPE(T, scan_exclusive, name, op, value)                        \
  BUILT_IN T sub_group_clustered_reduce_##name(T v, uint cluster) {            \
    return fold(LP_CPU_ANY_LANES, LP_CPU_##op, LP_CPU_reduce, cluster, value); \
  }

#define CORE_SHAPE(T, shape, op)                                       \
  BUILT_IN T sub_group_##shape##_##op(T v) {                           \
    return fold(LP_CPU_ALL_LANES, LP_CPU_##op, LP_CPU_##shape, 64, v); \
  }
#define CORE_FOLDS(T, op)           \
  CORE_SHAPE(T, reduce, op)         \
  CORE_SHAPE(T, scan_inclusive, op) \
  CORE_SHAPE(T, scan_exclusive, op) \
  NON_UNIFORM_FOLDS(T, op, op, v)

#define ARITHMETIC(T, WIDE, LEAST, MOST) \
  CORE_FOLDS(T, add) CORE_FOLDS(T, min) CORE_FOLDS(T, max) NON_UNIFORM_FOLDS(T, mul, mul, v)
SCALARS(ARITHMETIC)

#define BITWISE(T, WIDE, LEAST, MOST) \
  NON_UNIFORM_FOLDS(T, and, and, v)   \
  NON_UNIFORM_FOLDS(T, or, or, v) NON_UNIFORM_FOLDS(T, xor, xor, v)
INTEGERS(BITWISE)

// On 0 and 1 a product is the conjunction, and has the right identity.
NON_UNIFORM_FOLDS(int, logical_and, mul, v != 0)
NON_UNIFORM_FOLDS(int, logical_or, or, v != 0)
NON_UNIFORM_FOLDS(int, logical_xor, xor, v != 0)
