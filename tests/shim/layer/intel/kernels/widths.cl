kernel void width(global uint* out) { *out = get_max_sub_group_size(); }

__attribute__((intel_reqd_sub_group_size(16))) kernel void pinned(global uint* out) {
  *out = get_max_sub_group_size();
}
