#define WIDTH_16 __attribute__((intel_reqd_sub_group_size(16)))

WIDTH_16 kernel void row_sums(global const uint4* image, global uint* sums, int columns) {
  const int lane = get_sub_group_local_id();
  const int first = get_global_id(0) - lane;
  for (int row = first; row < first + 16; ++row) {
    uint sum = 0;
    for (int x = lane; x < columns / 16; x += 16) {
      const uint4 words = image[row * (columns / 16) + x];
      const uint4 pairs = (words & 0xff00ff) + (words >> 8 & 0xff00ff);
      const uint halves = pairs.x + pairs.y + pairs.z + pairs.w;
      sum += (halves & 0xffff) + (halves >> 16);
    }
    sum = sub_group_reduce_add(sum);
    if (lane == 0) sums[row] = sum;
  }
}
