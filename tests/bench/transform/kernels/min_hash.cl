// The least hash of each row of 64-bit keys.
ulong mix_bits(ulong key) {
  key = (key ^ key >> 31) * 0x7fb5d329728ea185ul;
  key = (key ^ key >> 27) * 0x81dadef4bc2dd44dul;
  return key ^ key >> 33;
}

KERNEL void min_hash(global ulong* sketches, global const ulong* keys, uint length) {
  ulong least = ULONG_MAX;
  for (uint k = LANE; k < length; k += W) least = min(least, mix_bits(keys[SUBGROUP * length + k]));
  least = sub_group_reduce_min(least);
  if (LANE == 0) sketches[SUBGROUP] = least;
}
