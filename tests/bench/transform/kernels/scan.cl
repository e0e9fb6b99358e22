// Hillis and Steele's inclusive scan, in each work-group of 256.
KERNEL void scan(global uint* totals, global const uint* items) {
  local uint partial[256];
  const uint id = get_local_id(0);
  uint own = items[get_global_id(0)];
  for (uint distance = 1; distance < 256; distance <<= 1) {
    partial[id] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= distance) own += partial[id - distance];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  totals[get_global_id(0)] = own;
}
