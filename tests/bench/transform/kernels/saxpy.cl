KERNEL void saxpy(global float* result, global const float* x, global const float* y, float a,
                  int count) {
  const int id = get_global_id(0);
  if (id >= count) return;
  result[id] = a * x[id] + y[id];
}
