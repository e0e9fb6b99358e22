// A matrix of 4-bit weights times a vector, as in ggml. A lane takes half a block at a time.
typedef struct {
  ushort scale;  // A half.
  uchar nibbles[16];
} block;

KERNEL void q4_matvec(global float* product, global const block* matrix, global const float* vector,
                      int blocks) {
  const int first = 8 * (LANE % 2);
  float part = 0;
  for (int b = LANE / 2; b < blocks; b += W / 2) {
    global const block* own = matrix + SUBGROUP * blocks + b;
    global const float* x = vector + 32 * b + first;
    float sum = 0;
    for (int k = 0; k < 8; ++k) {
      const uchar pair = own->nibbles[first + k];
      sum += ((pair & 15) - 8) * x[k] + ((pair >> 4) - 8) * x[k + 16];
    }
    part += sum * vload_half(0, (global const half*)&own->scale);
  }
  const float total = sub_group_reduce_add(part);
  if (LANE == 0) product[SUBGROUP] = total;
}
