// Where a work-item is.

static const global lp_cpu_group* group(void) { return __lp_frame()->group; }

#define BY_DIMENSION(name, value, otherwise) \
  BUILT_IN size_t name(uint d) { return d < 3 ? value : otherwise; }

BUILT_IN uint get_work_dim(void) { return group()->dimensions; }
BY_DIMENSION(get_global_size, group()->global_size[d], 1)
BY_DIMENSION(get_global_offset, group()->offset[d], 0)
BY_DIMENSION(get_num_groups, group()->groups[d], 1)
BY_DIMENSION(get_enqueued_local_size, group()->enqueued_size[d], 1)
BY_DIMENSION(get_local_size, group()->local_size[d], 1)
BY_DIMENSION(get_group_id, group()->id[d], 0)
BY_DIMENSION(get_local_id, __lp_frame()->local_id[d][__lp_lane()], 0)

static size_t place_in_range(uint d) {
  return get_group_id(d) * get_enqueued_local_size(d) + get_local_id(d);
}
BUILT_IN size_t get_global_id(uint d) { return get_global_offset(d) + place_in_range(d); }
BUILT_IN size_t get_global_linear_id(void) {
  return (place_in_range(2) * get_global_size(1) + place_in_range(1)) * get_global_size(0) +
         place_in_range(0);
}

BUILT_IN uint get_sub_group_local_id(void) { return __lp_lane(); }
BUILT_IN uint get_sub_group_id(void) { return __lp_frame()->subgroup; }
BUILT_IN uint get_sub_group_size(void) { return popcount(__lp_frame()->lanes); }
BUILT_IN uint get_max_sub_group_size(void) { return __lp_width(); }
BUILT_IN uint get_num_sub_groups(void) { return __lp_frame()->subgroups; }
BUILT_IN size_t get_local_linear_id(void) {
  return get_sub_group_id() * __lp_width() + __lp_lane();
}
BUILT_IN uint get_enqueued_num_sub_groups(void) {
  const uint items =
      group()->enqueued_size[0] * group()->enqueued_size[1] * group()->enqueued_size[2];
  return (items + __lp_width() - 1) / __lp_width();
}
