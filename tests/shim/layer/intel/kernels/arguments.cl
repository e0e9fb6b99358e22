typedef struct {
  char tag;
  long wide;
  short three[3];
  float real;
} mixed;

kernel void by_value(global long* out, char a, int unused, short3 b, mixed c, ulong8 d, float e) {
  const long all[] = {a, b.z, c.tag, c.wide, c.three[2], c.real, d.s0, d.s7, e};
  for (int k = 0; k < 9; ++k) out[k] = all[k];
}

kernel void locals(global uint* out, local uchar* bytes, constant uint* base, local ulong* longs) {
  local uint own[50];
  const uint id = get_local_id(0), last = get_local_size(0) - 1;
  own[id] = get_global_id(0) * 1000;
  bytes[id] = id + 1;
  longs[id] = (ulong)(id + *base) << 32;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = own[last - id] + bytes[last - id] + (longs[last - id] >> 32);
}

kernel void private_array(global uint* items) {
  uint own[SIZE];
  const uint seed = items[get_global_id(0)];
  for (uint k = 0; k < SIZE; ++k) own[(k * 7 + seed) % SIZE] = k + seed;
  barrier(CLK_LOCAL_MEM_FENCE);
  items[get_global_id(0)] = own[(seed * 8) % SIZE];
}

__attribute__((intel_reqd_sub_group_size(32))) kernel void spills(global uint* items) {
  uint held[100];
  global uint* own = items + 100 * get_global_id(0);
#pragma unroll
  for (int k = 0; k < 100; ++k) held[k] = own[k];
  barrier(CLK_GLOBAL_MEM_FENCE);
#pragma unroll
  for (int k = 0; k < 100; ++k) own[k] = held[99 - k];
}
