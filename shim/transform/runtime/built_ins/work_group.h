// Barriers, collectives and copies that the whole work-group takes part in.

// One thread runs the work-group, so it needs no fence among its own work-items.
BUILT_IN void barrier(cl_mem_fence_flags flags) { __lp_meet_work_group(SITE); }
BUILT_IN void work_group_barrier(cl_mem_fence_flags flags) { __lp_meet_work_group(SITE); }
BUILT_IN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  if (scope != memory_scope_work_group) __lp_fence(flags);
  __lp_meet_work_group(SITE);
}

// The same posts in another subgroup's frame.
static global void* posts_of(uint subgroup, global void* posts) {
  return (global uchar*)posts + ((long)subgroup - get_sub_group_id()) * OWN(bytes);
}

#define COMBINE_add(a, b) a + b
#define COMBINE_min(a, b) b < a || a != a ? b : a
#define COMBINE_max(a, b) b > a || a != a ? b : a

// `own` is the result within the subgroup, to which those in `others` are added. In each of these
// functions the second barrier keeps the posts from being used again before all have read them.
#define GROUP_FOLD(T, shape, op, others)                             \
  BUILT_IN T work_group_##shape##_##op(T v) {                        \
    global T* totals = post(sub_group_non_uniform_reduce_##op(v));   \
    const T own = sub_group_non_uniform_##shape##_##op(v);           \
    __lp_meet_work_group(SITE);                                      \
    T result = own;                                                  \
    for (uint k = 0; k < others; ++k) {                              \
      const T total = *(global T*)posts_of(k, totals);               \
      const bool starts = LP_CPU_##shape == LP_CPU_reduce && k == 0; \
      result = starts ? total : (T)(COMBINE_##op(result, total));    \
    }                                                                \
    __lp_meet_work_group(SITE);                                      \
    return result;                                                   \
  }
#define GROUP_FOLDS(T, op)                              \
  GROUP_FOLD(T, reduce, op, get_num_sub_groups())       \
  GROUP_FOLD(T, scan_inclusive, op, get_sub_group_id()) \
  GROUP_FOLD(T, scan_exclusive, op, get_sub_group_id())

#define COLLECTIVES(T)                                                 \
  GROUP_FOLDS(T, add)                                                  \
  GROUP_FOLDS(T, min)                                                  \
  GROUP_FOLDS(T, max)                                                  \
  BUILT_IN T work_group_broadcast(T v, size_t item) {                  \
    global T* posts = post(v);                                         \
    __lp_meet_work_group(SITE);                                        \
    const uint subgroup = item / __lp_width() % get_num_sub_groups();  \
    v = ((global T*)posts_of(subgroup, posts))[item % __lp_width()];   \
    __lp_meet_work_group(SITE);                                        \
    return v;                                                          \
  }                                                                    \
  BUILT_IN T work_group_broadcast(T v, size_t x, size_t y) {           \
    return work_group_broadcast(v, y * get_local_size(0) + x);         \
  }                                                                    \
  BUILT_IN T work_group_broadcast(T v, size_t x, size_t y, size_t z) { \
    return work_group_broadcast(v, x, z * get_local_size(1) + y);      \
  }
COLLECTIVES(int)
COLLECTIVES(uint)
COLLECTIVES(long)
COLLECTIVES(ulong)
COLLECTIVES(half)
COLLECTIVES(float)
COLLECTIVES(double)

BUILT_IN int work_group_any(int p) { return work_group_reduce_max(p != 0); }
BUILT_IN int work_group_all(int p) { return work_group_reduce_min(p != 0); }

// Each work-item copies its share at once, so waiting is a barrier.
#define COPY(T, TO, FROM, to_stride, from_stride)                                            \
  BUILT_IN event_t async_work_group_strided_copy(TO T* to, const FROM T* from, size_t count, \
                                                 size_t stride, event_t event) {             \
    const size_t items = get_local_size(0) * get_local_size(1) * get_local_size(2);          \
    for (size_t k = get_local_linear_id(); k < count; k += items)                            \
      to[k * to_stride] = from[k * from_stride];                                             \
    return event;                                                                            \
  }                                                                                          \
  BUILT_IN event_t async_work_group_copy(TO T* to, const FROM T* from, size_t count,         \
                                         event_t event) {                                    \
    return async_work_group_strided_copy(to, from, count, 1, event);                         \
  }
#define COPIES(T) COPY(T, local, global, 1, stride) COPY(T, global, local, stride, 1)
#define SCALAR_COPIES(T, WIDE, LEAST, MOST) LENGTHS(COPIES, T)
SCALARS(SCALAR_COPIES)

BUILT_IN void wait_group_events(int count, generic event_t* events) { __lp_meet_work_group(SITE); }
BUILT_IN void wait_group_events(int count, private event_t* events) { __lp_meet_work_group(SITE); }
