// Kernels as a GPU's author writes them: a subgroup takes a row, and its lanes stride through it.
#define KERNEL kernel __attribute__((intel_reqd_sub_group_size(16)))
#define ROW (get_group_id(0) * get_num_sub_groups() + get_sub_group_id())
// Intel's CPU runtime makes the product faster if all lanes plainly make the same trips.
#define EACH(k) \
  for (int first = 0, k; k = first + get_sub_group_local_id(), first < COLUMNS; first += 16)

#ifndef CALLS

KERNEL void softmax(global const float* in, global float* out) {
  in += ROW * COLUMNS;
  out += ROW * COLUMNS;
  float most = -INFINITY;
  EACH(k) most = fmax(most, in[k]);
  most = sub_group_reduce_max(most);
  float sum = 0;
  EACH(k) sum += out[k] = exp(in[k] - most);
  sum = sub_group_reduce_add(sum);
  EACH(k) out[k] /= sum;
}

// The vector is the first row.
KERNEL void matrix_vector(global const float* in, global float* out) {
  global const float* row = in + ROW * COLUMNS;
  float sum = 0;
  EACH(k) sum += row[k] * in[k];
  sum = sub_group_reduce_add(sum);
  if (get_sub_group_local_id() == 0) out[ROW] = sum;
}

#else

#define GUARDED() \
  if (in[__COUNTER__] > 0) sum += sub_group_reduce_add(sum * SALT);
#define TIMES2(X) X() X()
#define TIMES4(X) TIMES2(X) TIMES2(X)
#define TIMES16(X) TIMES4(X) TIMES4(X) TIMES4(X) TIMES4(X)
#define TIMES32(X) TIMES16(X) TIMES16(X)
#define TIMES64(X) TIMES32(X) TIMES32(X)
#define TIMES128(X) TIMES64(X) TIMES64(X)
#define TIMES256(X) TIMES128(X) TIMES128(X)
#define TIMES512(X) TIMES256(X) TIMES256(X)

KERNEL void guarded(global const float* in, global float* out) {
  float sum = in[get_global_id(0)];
  CALLS(GUARDED)
  out[get_global_id(0)] = sum;
}

#endif
