// As in ggml, a work-group takes a row as float4, and its subgroups meet in local memory.
KERNEL void rms_norm(global float4* normed, global const float4* rows, int length, float epsilon) {
  local float sums[32];
  global const float4* from = rows + get_group_id(0) * (length / 4);
  global float4* to = normed + get_group_id(0) * (length / 4);
  float4 squares = 0;
  for (int k = get_local_id(0); k < length / 4; k += get_local_size(0))
    squares += from[k] * from[k];
  const float sum = sub_group_reduce_add(squares.x + squares.y + squares.z + squares.w);
  if (LANE == 0) sums[get_sub_group_id()] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  float total = 0;
  for (uint k = 0; k < get_num_sub_groups(); ++k) total += sums[k];
  const float scale = 1 / sqrt(total / length + epsilon);
  for (int k = get_local_id(0); k < length / 4; k += get_local_size(0)) to[k] = from[k] * scale;
}
