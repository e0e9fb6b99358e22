// A step of a radix sort: each work-group of 256 moves its even 16-bit keys before its odd ones.
KERNEL void split(global ushort* moved, global const ushort* keys) {
  local uint evens[32];
  const ushort key = keys[get_global_id(0)];
  const uint is_even = ~key & 1;
  uint before = sub_group_scan_exclusive_add(is_even);
  if (LANE == W - 1) evens[get_sub_group_id()] = before + is_even;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint all = 0;
  for (uint k = 0; k < get_num_sub_groups(); ++k) {
    if (k < get_sub_group_id()) before += evens[k];
    all += evens[k];
  }
  moved[get_group_id(0) * 256 + (is_even ? before : all + get_local_id(0) - before)] = key;
}
