// Broadcasts, shuffles and rotations: Khronos's and Intel's.

// Waits until the callers have posted their values, and gives the place of the one from `source`.
static uint meet_for(uint rule, uint source) {
  global uint* sources = __lp_posts(sizeof(uint));
  sources[__lp_lane()] = source;
  __lp_meet_to_move(SITE, rule, sources);
  return source % __lp_width();
}

static uint rotated(int delta, uint cluster) {
  const uint within = (cluster - 1) % __lp_width();
  return (__lp_lane() & ~within) | ((__lp_lane() + delta) & within);
}

#define MOVEMENT(T)                                                                            \
  static BUILT_IN global T* post(T v) {                                                        \
    global T* posts = __lp_posts(sizeof(T));                                                   \
    posts[__lp_lane()] = v;                                                                    \
    return posts;                                                                              \
  }                                                                                            \
  static BUILT_IN T take(uint rule, T v, uint source) {                                        \
    if (WIDENED) return __lp_meet_to_take(v, source);                                          \
    global T* posts = post(v);                                                                 \
    return posts[meet_for(rule, source)];                                                      \
  }                                                                                            \
  /* A source beyond either end of the subgroup is a lane of `other`. */                       \
  static BUILT_IN T take_either(T v, T other, uint source) {                                   \
    const T inside = take(LP_CPU_SHUFFLE, v, source % __lp_width());                           \
    const T beyond = take(LP_CPU_SHUFFLE, other, source % __lp_width());                       \
    return source < __lp_width() ? inside : beyond;                                            \
  }                                                                                            \
  BUILT_IN T sub_group_broadcast(T v, uint lane) { return take(LP_CPU_BROADCAST, v, lane); }   \
  BUILT_IN T sub_group_non_uniform_broadcast(T v, uint lane) {                                 \
    return take(LP_CPU_NON_UNIFORM_BROADCAST, v, lane);                                        \
  }                                                                                            \
  BUILT_IN T intel_sub_group_shuffle(T v, uint lane) { return take(LP_CPU_SHUFFLE, v, lane); } \
  BUILT_IN T intel_sub_group_shuffle_xor(T v, uint bits) {                                     \
    return take(LP_CPU_SHUFFLE, v, __lp_lane() ^ bits);                                        \
  }                                                                                            \
  BUILT_IN T intel_sub_group_shuffle_down(T v, T next, uint delta) {                           \
    return take_either(v, next, __lp_lane() + delta);                                          \
  }                                                                                            \
  BUILT_IN T intel_sub_group_shuffle_up(T previous, T v, uint delta) {                         \
    return take_either(v, previous, __lp_lane() - delta);                                      \
  }

#define SCALAR_MOVEMENT(T, WIDE, LEAST, MOST)                                            \
  LENGTHS(MOVEMENT, T)                                                                   \
  BUILT_IN T sub_group_broadcast_first(T v) {                                            \
    return take(LP_CPU_NON_UNIFORM_BROADCAST, v, lowest_caller());                       \
  }                                                                                      \
  BUILT_IN int sub_group_non_uniform_all_equal(T v) {                                    \
    return sub_group_non_uniform_all(v == sub_group_broadcast_first(v));                 \
  }                                                                                      \
  BUILT_IN T sub_group_shuffle(T v, uint lane) { return take(LP_CPU_SHUFFLE, v, lane); } \
  BUILT_IN T sub_group_shuffle_xor(T v, uint bits) {                                     \
    return take(LP_CPU_SHUFFLE, v, __lp_lane() ^ bits);                                  \
  }                                                                                      \
  BUILT_IN T sub_group_shuffle_up(T v, uint delta) {                                     \
    return take(LP_CPU_RELATIVE_SHUFFLE, v, __lp_lane() - delta);                        \
  }                                                                                      \
  BUILT_IN T sub_group_shuffle_down(T v, uint delta) {                                   \
    return take(LP_CPU_RELATIVE_SHUFFLE, v, __lp_lane() + delta);                        \
  }                                                                                      \
  BUILT_IN T sub_group_clustered_rotate(T v, int delta, uint cluster) {                  \
    return take(LP_CPU_SHUFFLE, v, rotated(delta, cluster));                             \
  }                                                                                      \
  BUILT_IN T sub_group_rotate(T v, int delta) {                                          \
    return sub_group_clustered_rotate(v, delta, __lp_width());                           \
  }
SCALARS(SCALAR_MOVEMENT)
