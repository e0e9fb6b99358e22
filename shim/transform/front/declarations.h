// Comes before every program: what clang declares only in some versions of OpenCL C, or never.

#pragma clang diagnostic ignored "-Wignored-pragmas"

// Clang takes any SPIR device to have these.
#undef cl_ext_float_atomics
#undef cl_khr_extended_bit_ops
#undef cl_khr_integer_dot_product
#undef __opencl_c_integer_dot_product_input_4x8bit
#undef __opencl_c_integer_dot_product_input_4x8bit_packed
#undef __opencl_c_ext_fp16_global_atomic_load_store
#undef __opencl_c_ext_fp16_local_atomic_load_store
#undef __opencl_c_ext_fp16_global_atomic_add
#undef __opencl_c_ext_fp16_local_atomic_add
#undef __opencl_c_ext_fp16_global_atomic_min_max
#undef __opencl_c_ext_fp16_local_atomic_min_max
#undef __opencl_c_ext_fp32_global_atomic_add
#undef __opencl_c_ext_fp32_local_atomic_add
#undef __opencl_c_ext_fp32_global_atomic_min_max
#undef __opencl_c_ext_fp32_local_atomic_min_max
#undef __opencl_c_ext_fp64_global_atomic_add
#undef __opencl_c_ext_fp64_local_atomic_add
#undef __opencl_c_ext_fp64_global_atomic_min_max
#undef __opencl_c_ext_fp64_local_atomic_min_max
#undef __opencl_c_device_enqueue
#undef __opencl_c_pipes

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define __LP_DOUBLE(X) X(double)
#else
#define __LP_DOUBLE(X)
// Clang would ask for a double at each %f.
#pragma clang diagnostic ignored "-Wformat"
#endif

#define __LP_BUILT_IN __attribute__((__overloadable__))
#define __LP_SCALARS(X) \
  X(char)               \
  X(uchar) X(short) X(ushort) X(int) X(uint) X(long) X(ulong) X(half) X(float) __LP_DOUBLE(X)
#define __LP_LENGTHS(X, T) X(T) X(T##2) X(T##3) X(T##4) X(T##8) X(T##16)

#if !defined(__cplusplus) && __OPENCL_C_VERSION__ < 200
uint __LP_BUILT_IN get_sub_group_size(void);
uint __LP_BUILT_IN get_max_sub_group_size(void);
uint __LP_BUILT_IN get_num_sub_groups(void);
uint __LP_BUILT_IN get_enqueued_num_sub_groups(void);
uint __LP_BUILT_IN get_sub_group_id(void);
uint __LP_BUILT_IN get_sub_group_local_id(void);
void __LP_BUILT_IN sub_group_barrier(cl_mem_fence_flags);
int __LP_BUILT_IN sub_group_all(int);
int __LP_BUILT_IN sub_group_any(int);

#define __LP_FOLDS(T, shape)                  \
  T __LP_BUILT_IN sub_group_##shape##_add(T); \
  T __LP_BUILT_IN sub_group_##shape##_min(T); \
  T __LP_BUILT_IN sub_group_##shape##_max(T);
#define __LP_BROADCAST(T) T __LP_BUILT_IN sub_group_broadcast(T, uint);
#define __LP_CORE(T)              \
  __LP_LENGTHS(__LP_BROADCAST, T) \
  __LP_FOLDS(T, reduce) __LP_FOLDS(T, scan_inclusive) __LP_FOLDS(T, scan_exclusive)
__LP_SCALARS(__LP_CORE)
#endif

#ifdef cl_intel_subgroups
#define __LP_SHUFFLES(T)                                    \
  T __LP_BUILT_IN intel_sub_group_shuffle(T, uint);         \
  T __LP_BUILT_IN intel_sub_group_shuffle_xor(T, uint);     \
  T __LP_BUILT_IN intel_sub_group_shuffle_down(T, T, uint); \
  T __LP_BUILT_IN intel_sub_group_shuffle_up(T, T, uint);
#define __LP_INTEL(T) __LP_LENGTHS(__LP_SHUFFLES, T)
__LP_SCALARS(__LP_INTEL)

#define __LP_BLOCKS(N)                                                              \
  uint##N __LP_BUILT_IN intel_sub_group_block_read##N(const __global uint*);        \
  uint##N __LP_BUILT_IN intel_sub_group_block_read##N(__read_only image2d_t, int2); \
  void __LP_BUILT_IN intel_sub_group_block_write##N(__global uint*, uint##N);       \
  void __LP_BUILT_IN intel_sub_group_block_write##N(__write_only image2d_t, int2, uint##N);
__LP_BLOCKS()
__LP_BLOCKS(2)
__LP_BLOCKS(4)
__LP_BLOCKS(8)
#endif

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
