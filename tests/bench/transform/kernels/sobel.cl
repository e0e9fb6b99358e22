// The edges of an image of bytes, from a tile with a border in local memory.
KERNEL void sobel(global uchar* edges, global const uchar* image, int side) {
  local uchar tile[18][18];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * 16 - 1, top = get_group_id(1) * 16 - 1;
  for (int k = y * 16 + x; k < 18 * 18; k += 256)
    tile[k / 18][k % 18] =
        image[clamp(top + k / 18, 0, side - 1) * side + clamp(left + k % 18, 0, side - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  const int across = tile[y][x + 2] + 2 * tile[y + 1][x + 2] + tile[y + 2][x + 2] - tile[y][x] -
                     2 * tile[y + 1][x] - tile[y + 2][x];
  const int down = tile[y + 2][x] + 2 * tile[y + 2][x + 1] + tile[y + 2][x + 2] - tile[y][x] -
                   2 * tile[y][x + 1] - tile[y][x + 2];
  edges[get_global_id(1) * side + get_global_id(0)] = min(abs(across) + abs(down), 255u);
}
