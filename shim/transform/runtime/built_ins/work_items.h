// Where a work-item is.

static const global lp_cpu_group* group(void) {
  return WIDENED ? &__lp_unseen_turn()->group : __lp_frame()->group;
}

static bool is_whole(uint d) { return WIDENED && d == 0 && (__lp_flags() & LP_CPU_WHOLE) != 0; }

// It changes nothing, but shows the passes that the number is small and a multiple of the width.
static ulong aligned(uint d, ulong x) {
  return is_whole(d) ? x & (INT_MAX & -__lp_unseen_width()) : x;
}

static uint first_x(void) {
  const uint column = __lp_unseen_turn()->column;
  return (__lp_flags() & LP_CPU_SINGLE) != 0 ? column : (ushort)column * __lp_unseen_width();
}

static uint local_id(uint d) {
  if (!WIDENED) return __lp_frame()->local_id[d][__lp_lane()];
  const uint along = first_x() + __lp_unseen_lane();
  if ((__lp_flags() & LP_CPU_IN_ROWS) != 0)
    return d == 0 ? along : d == 1 ? __lp_unseen_turn()->row : __lp_unseen_turn()->plane;
  const global uint* size = group()->local_size;
  return d == 0 ? along % size[0] : d == 1 ? along / size[0] % size[1] : along / size[0] / size[1];
}

static ulong place_in_range(uint d) {
  return group()->id[d] * group()->enqueued_size[d] + local_id(d);
}

static ulong global_id(uint d) {
  if (!is_whole(d)) return group()->offset[d] + place_in_range(d);
  const ulong start = group()->offset[0] + group()->id[0] * group()->enqueued_size[0];
  return aligned(0, start + first_x()) + __lp_unseen_lane();
}

static ulong reveal(uint what, ulong value) { return WIDENED ? __lp_reads(what, value) : value; }

#define BY_DIMENSION(name, value, otherwise, in_x, in_y)                         \
  BUILT_IN size_t name(uint d) {                                                 \
    return d < 3 ? reveal(d == 0 ? in_x : d == 1 ? in_y : 0, value) : otherwise; \
  }

BUILT_IN uint get_work_dim(void) { return group()->dimensions; }
BY_DIMENSION(get_global_size, aligned(d, group()->global_size[d]), 1, LP_CPU_READS_SIZE, 0)
BY_DIMENSION(get_global_offset, group()->offset[d], 0, LP_CPU_READS_GROUP, 0)
BY_DIMENSION(get_num_groups, group()->groups[d], 1, LP_CPU_READS_GROUP, 0)
BY_DIMENSION(get_enqueued_local_size, group()->enqueued_size[d], 1, LP_CPU_READS_GROUP, 0)
BY_DIMENSION(get_local_size, aligned(d, group()->local_size[d]), 1, LP_CPU_READS_GROUP, 0)
BY_DIMENSION(get_group_id, group()->id[d], 0, LP_CPU_READS_GROUP, 0)
BY_DIMENSION(get_local_id, local_id(d), 0, LP_CPU_READS_GROUP, LP_CPU_READS_ROW)
BY_DIMENSION(get_global_id, global_id(d), 0, 0, LP_CPU_READS_ROW)

BUILT_IN size_t get_global_linear_id(void) {
  return (place_in_range(2) * get_global_size(1) + place_in_range(1)) * get_global_size(0) +
         reveal(LP_CPU_READS_GROUP, place_in_range(0));
}

BUILT_IN uint get_sub_group_local_id(void) { return __lp_lane(); }
BUILT_IN uint get_sub_group_id(void) { return OWN(subgroup); }
BUILT_IN uint get_sub_group_size(void) { return popcount(OWN(lanes)); }
BUILT_IN uint get_max_sub_group_size(void) { return __lp_width(); }
BUILT_IN uint get_num_sub_groups(void) { return OWN(subgroups); }
BUILT_IN size_t get_local_linear_id(void) {
  return (local_id(2) * get_local_size(1) + local_id(1)) * get_local_size(0) + get_local_id(0);
}
BUILT_IN uint get_enqueued_num_sub_groups(void) {
  const uint items =
      group()->enqueued_size[0] * group()->enqueued_size[1] * group()->enqueued_size[2];
  return (items + __lp_width() - 1) / __lp_width();
}
