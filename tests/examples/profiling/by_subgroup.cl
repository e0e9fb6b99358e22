#define WIDTH_16 __attribute__((intel_reqd_sub_group_size(16)))

WIDTH_16 kernel void row_sums(global const uchar* image, global uint* sums, int columns) {
  const int lane = get_sub_group_local_id();
  const int first = get_global_id(0) - lane;
  for (int row = first; row < first + 16; ++row) {
    uint sum = 0;
    for (int x = lane; x < columns; x += 16) {
      sum += image[row * columns + x];
    }
    sum = sub_group_reduce_add(sum);
    if (lane == 0) sums[row] = sum;
  }
}
