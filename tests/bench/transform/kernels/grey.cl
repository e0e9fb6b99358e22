// From three bytes for each pixel.
KERNEL void grey(global uchar* greys, global const uchar* colours) {
  const float3 colour = convert_float3(vload3(get_global_id(0), colours));
  greys[get_global_id(0)] = convert_uchar_sat_rte(dot(colour, (float3)(0.25f, 0.625f, 0.125f)));
}
