// Kernels with no fault that the checker names.

// A scan that reads past the subgroup's edge, and drops the value.
kernel void scan_by_shuffles(global uint* out) {
  uint sum = 1;
  for (uint step = 1; step < get_max_sub_group_size(); step *= 2) {
    const uint below = sub_group_shuffle_up(sum, step);
    if (get_sub_group_local_id() >= step) sum += below;
  }
  out[get_global_id(0)] = sum;
}

// The same sums, right only where lanes go through local memory in step.
kernel void scan_in_lockstep(global uint* out) {
  local uint sums[20];
  const uint item = get_local_id(0);
  sums[item] = 1;
  for (uint step = 1; step < get_max_sub_group_size(); step *= 2) {
    if (get_sub_group_local_id() >= step) sums[item] += sums[item - step];
  }
  out[get_global_id(0)] = sums[item];
}

kernel void arrivals(global uint* out) {
  out[get_global_id(0)] = atomic_inc(out + 100 + get_group_id(0));
}
