#define TILE 16

KERNEL void gemm(global float* product, global const float* a, global const float* b, int side) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  const int tx = get_local_id(0), ty = get_local_id(1);
  const int j = get_global_id(0), i = get_global_id(1);
  float total = 0;
  for (int start = 0; start < side; start += TILE) {
    a_tile[ty][tx] = a[i * side + start + tx];
    b_tile[ty][tx] = b[(start + ty) * side + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) total += a_tile[ty][k] * b_tile[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  product[i * side + j] = total;
}
