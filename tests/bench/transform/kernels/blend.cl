// Lays one image of RGBA bytes over another.
KERNEL void blend(global uchar4* mixed, global const uchar4* over, global const uchar4* under) {
  const size_t at = get_global_id(0);
  const ushort4 top = convert_ushort4(over[at]);
  const ushort4 bottom = convert_ushort4(under[at]);
  const ushort4 sum = top * top.w + bottom * (ushort)(255 - top.w);
  mixed[at] = convert_uchar4_sat((sum + (ushort)127) / (ushort)255);
}
