kernel void row_sums(global const uchar* image, global uint* sums, int columns) {
  const int row = get_global_id(0);
  uint sum = 0;
  for (int x = 0; x < columns; ++x) {
    sum += image[row * columns + x];
  }
  sums[row] = sum;
}
