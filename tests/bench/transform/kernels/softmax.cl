// A subgroup takes a row.
KERNEL void softmax(global float* shares, global const float* scores, int length) {
  global const float* from = scores + SUBGROUP * length;
  global float* to = shares + SUBGROUP * length;
  float peak = -INFINITY;
  for (int k = LANE; k < length; k += W) peak = fmax(peak, from[k]);
  peak = sub_group_reduce_max(peak);
  float total = 0;
  for (int k = LANE; k < length; k += W) {
    const float weight = exp(from[k] - peak);
    to[k] = weight;
    total += weight;
  }
  total = sub_group_reduce_add(total);
  for (int k = LANE; k < length; k += W) to[k] /= total;
}
