// The running sums along each row of bytes: the first half of an integral image.
KERNEL void row_sums(global uint* sums, global const uchar* image, int columns) {
  const size_t row = SUBGROUP * columns;
  uint carry = 0;
  for (int start = 0; start < columns; start += W) {
    const uint sum = carry + sub_group_scan_inclusive_add((uint)image[row + start + LANE]);
    sums[row + start + LANE] = sum;
    carry = sub_group_broadcast(sum, W - 1);
  }
}
