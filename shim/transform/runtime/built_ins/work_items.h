// Where a work-item is.

#define LAUNCH __lp_frame()->launch
#define BY_DIMENSION(name, value, otherwise) \
  BUILT_IN size_t name(uint d) { return d < 3 ? value : otherwise; }

BUILT_IN uint get_work_dim(void) { return LAUNCH->dimensions; }
BY_DIMENSION(get_global_size, LAUNCH->global_size[d], 1)
BY_DIMENSION(get_global_offset, LAUNCH->offset[d], 0)
BY_DIMENSION(get_num_groups, LAUNCH->groups[d], 1)
BY_DIMENSION(get_enqueued_local_size, LAUNCH->local_size[d], 1)
BY_DIMENSION(get_local_size, __lp_frame()->local_size[d], 1)
BY_DIMENSION(get_group_id, __lp_frame()->group[d], 0)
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
  const uint items = LAUNCH->local_size[0] * LAUNCH->local_size[1] * LAUNCH->local_size[2];
  return (items + __lp_width() - 1) / __lp_width();
}
