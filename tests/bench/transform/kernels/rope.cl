// As ggml's rotary embedding: a work-group turns each pair of a row by its place's angle.
KERNEL void rope(global float* turned, global const float* x, global const int* places, int length,
                 int heads) {
  const int row = get_group_id(0);
  const float place = places[row / heads];
  for (int k = 2 * get_local_id(0); k < length; k += 2 * get_local_size(0)) {
    const float angle = place * pow(10000.0f, -(float)k / length);
    const float c = cos(angle), s = sin(angle);
    const float a = x[row * length + k], b = x[row * length + k + 1];
    turned[row * length + k] = a * c - b * s;
    turned[row * length + k + 1] = a * s + b * c;
  }
}
