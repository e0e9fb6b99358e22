// Through a padded tile, so that reads and writes are both coalesced.
KERNEL void transpose(global float* turned, global const float* matrix, int side) {
  local float tile[16][17];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * 16, top = get_group_id(1) * 16;
  tile[y][x] = matrix[(top + y) * side + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  turned[(left + y) * side + top + x] = tile[x][y];
}
