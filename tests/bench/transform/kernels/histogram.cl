// Of bytes, counted in local memory by work-groups of 256.
KERNEL void histogram(global uint* counts, global const uchar* bytes, uint length) {
  local uint bins[256];
  bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint k = get_global_id(0); k < length; k += get_global_size(0)) atomic_inc(&bins[bytes[k]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&counts[get_local_id(0)], bins[get_local_id(0)]);
}
