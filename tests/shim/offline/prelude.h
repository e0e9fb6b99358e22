// The few built-ins that the tests' kernels call. Plain clang links no OpenCL library.

#define BUILT_IN __attribute__((overloadable, always_inline))
#ifdef __NVPTX__
#define XYZ(name, d)                            \
  (d == 0   ? __nvvm_read_ptx_sreg_##name##_x() \
   : d == 1 ? __nvvm_read_ptx_sreg_##name##_y() \
            : __nvvm_read_ptx_sreg_##name##_z())
BUILT_IN size_t get_local_id(uint d) { return XYZ(tid, d); }
BUILT_IN size_t get_local_size(uint d) { return XYZ(ntid, d); }
BUILT_IN size_t get_group_id(uint d) { return XYZ(ctaid, d); }
BUILT_IN size_t get_num_groups(uint d) { return XYZ(nctaid, d); }
#else
#define XYZ(name, d)                        \
  (d == 0   ? __builtin_amdgcn_##name##_x() \
   : d == 1 ? __builtin_amdgcn_##name##_y() \
            : __builtin_amdgcn_##name##_z())
BUILT_IN size_t get_local_id(uint d) { return XYZ(workitem_id, d); }
BUILT_IN size_t get_local_size(uint d) { return XYZ(workgroup_size, d); }
BUILT_IN size_t get_group_id(uint d) { return XYZ(workgroup_id, d); }
BUILT_IN size_t get_num_groups(uint d) { return XYZ(grid_size, d) / get_local_size(d); }
#endif

BUILT_IN size_t get_global_id(uint d) {
  return get_group_id(d) * get_local_size(d) + get_local_id(d);
}
BUILT_IN uint popcount(uint x) { return __builtin_popcount(x); }
BUILT_IN ulong popcount(ulong x) { return __builtin_popcountl(x); }
BUILT_IN uint clz(uint x) { return x == 0 ? 32 : __builtin_clz(x); }
BUILT_IN ulong clz(ulong x) { return x == 0 ? 64 : __builtin_clzl(x); }
BUILT_IN uint atomic_add(volatile global uint* p, uint x) { return __sync_fetch_and_add(p, x); }
BUILT_IN uint atomic_add(volatile local uint* p, uint x) { return __sync_fetch_and_add(p, x); }
