// A binomial filter of 3 x 3 on 16-bit pixels, which repeats the image's edge.
KERNEL void blur(global ushort* blurred, global const ushort* image, int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns || y >= rows) return;
  uint total = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const int at = clamp(y + dy, 0, rows - 1) * columns + clamp(x + dx, 0, columns - 1);
      total += image[at] * (2 - abs(dx)) * (2 - abs(dy));
    }
  }
  blurred[y * columns + x] = (total + 8) >> 4;
}
