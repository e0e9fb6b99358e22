// Compressed sparse rows, of which a subgroup takes one.
KERNEL void spmv(global float* product, global const int* offsets, global const int* columns,
                 global const float* values, global const float* vector) {
  const int row = SUBGROUP;
  const int last = offsets[row + 1];
  float part = 0;
  for (int k = offsets[row] + LANE; k < last; k += W) part += values[k] * vector[columns[k]];
  const float total = sub_group_reduce_add(part);
  if (LANE == 0) product[row] = total;
}
