// As ggml makes Q8_0: each block of 32 floats becomes a half and 32 bytes. A subgroup takes a
// block.
typedef struct {
  ushort scale;
  char steps[32];
} block;

KERNEL void quantize(global block* blocks, global const float* x) {
  global const float* from = x + SUBGROUP * 32;
  global block* to = blocks + SUBGROUP;
  float largest = 0;
  for (int k = LANE; k < 32; k += W) largest = fmax(largest, fabs(from[k]));
  const float scale = sub_group_reduce_max(largest) / 127;
  const float inverse = scale != 0 ? 1 / scale : 0;
  for (int k = LANE; k < 32; k += W) to->steps[k] = (char)round(from[k] * inverse);
  if (LANE == 0) vstore_half(scale, 0, (global half*)&to->scale);
}
