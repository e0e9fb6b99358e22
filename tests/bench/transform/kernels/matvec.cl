KERNEL void matvec(global float* product, global const float* matrix, global const float* vector,
                   int length) {
  global const float* row = matrix + SUBGROUP * length;
  float part = 0;
  for (int k = LANE; k < length; k += W) part += row[k] * vector[k];
  const float total = sub_group_reduce_add(part);
  if (LANE == 0) product[SUBGROUP] = total;
}
