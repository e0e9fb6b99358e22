// As ggml multiplies halves by floats: a subgroup takes a row, four items to a lane.
KERNEL void half_matvec(global float* product, global const half* matrix,
                        global const float4* vector, int length) {
  global const half* row = matrix + SUBGROUP * length;
  float part = 0;
  for (int k = LANE; k < length / 4; k += W) part += dot(vload_half4(k, row), vector[k]);
  const float total = sub_group_reduce_add(part);
  if (LANE == 0) product[SUBGROUP] = total;
}
