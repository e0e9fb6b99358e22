// Running sums that start again at each flag, and at each eighth item.
KERNEL void run_sums(global long* sums, global const int* items, global const uchar* flags) {
  long sum = items[get_global_id(0)];
  int has_start = flags[get_global_id(0)] == 0 || LANE % 8 == 0;
  for (uint gap = 1; gap < 8; gap *= 2) {
    const long before = sub_group_shuffle_up(sum, gap);
    const int had_start = sub_group_shuffle_up(has_start, gap);
    if (!has_start) {
      sum += before;
      has_start = had_start;
    }
  }
  sums[get_global_id(0)] = sum;
}
