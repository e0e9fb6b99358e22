// Kernels whose counts can be worked out by hand. 256 work-items make 16 threads.
#define SIXTEEN __attribute__((intel_reqd_sub_group_size(16)))

SIXTEEN kernel void dense(global uint* out) { out[get_global_id(0)] = 1; }

SIXTEEN kernel void shifted(global uint* out) { out[get_global_id(0) + 1] = 1; }

SIXTEEN kernel void strided(global uint* out) { out[get_global_id(0) * 16] = 1; }

// Of 16 banks, a thread's lanes write to 16 / stride.
#define THROUGH_LOCAL_MEMORY(name, stride)          \
  SIXTEEN kernel void name(global uint* out) {      \
    local uint words[64 * 16];                      \
    words[get_local_id(0) * stride] = 1;            \
    barrier(CLK_LOCAL_MEM_FENCE);                   \
    out[get_global_id(0)] = words[get_local_id(0)]; \
  }
THROUGH_LOCAL_MEMORY(sixteen_banks, 1)
THROUGH_LOCAL_MEMORY(four_banks, 4)
THROUGH_LOCAL_MEMORY(one_bank, 16)

SIXTEEN kernel void one_lane_in_four(global uint* out) {
  uint value = out[get_global_id(0)];
  if (get_global_id(0) % 4 == 0) {
    const uint trips = 200 + value;
    for (uint k = 0; k < trips; ++k) value = value * value + k;
  }
  out[get_global_id(0)] = value;
}

SIXTEEN kernel void roots(global float* out) {
  float value = out[get_global_id(0)];
#pragma unroll 1
  for (int k = 0; k < 10; ++k) {
    value = native_sqrt(value);
  }
  out[get_global_id(0)] = value;
}

SIXTEEN kernel void much_local_memory(global uint* out) {
  local uint words[9000];
  words[get_local_id(0) + out[0]] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0) + 16] = words[63 - get_local_id(0)];
}

SIXTEEN kernel void spills(global uint* out) {
  uint held[100];
#pragma unroll
  for (int k = 0; k < 100; ++k) held[k] = ((volatile global uint*)out)[get_global_id(0) + 256 * k];
#pragma unroll
  for (int k = 0; k < 100; ++k)
    ((volatile global uint*)out)[get_global_id(0) + 256 * k] = held[99 - k];
}
