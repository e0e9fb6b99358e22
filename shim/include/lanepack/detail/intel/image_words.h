// An image's memory as 32-bit words, for texels of up to 4 bytes. OpenCL converts each texel that
// it reads or writes, so these functions undo that. A place is a byte in a row, and the row.

LP_DETAIL_INLINE uint lp_detail_channel_bits(int type) {
  if (type == CLK_FLOAT || type == CLK_SIGNED_INT32 || type == CLK_UNSIGNED_INT32) return 32;
  const bool byte = type == CLK_UNORM_INT8 || type == CLK_SNORM_INT8 || type == CLK_SIGNED_INT8 ||
                    type == CLK_UNSIGNED_INT8;
  return byte ? 8 : 16;
}

// Which channel in memory holds red, green, blue and alpha; 4 for none.
LP_DETAIL_INLINE uint4 lp_detail_channel_places(int order) {
  if (order == CLK_RGBA) return (uint4)(0, 1, 2, 3);
  if (order == CLK_BGRA) return (uint4)(2, 1, 0, 3);
  if (order == CLK_ARGB) return (uint4)(1, 2, 3, 0);
  if (order == CLK_RG) return (uint4)(0, 1, 4, 4);
  if (order == CLK_RA) return (uint4)(0, 4, 4, 1);
  return order == CLK_A ? (uint4)(4, 4, 4, 0) : (uint4)(0, 4, 4, 4);
}

LP_DETAIL_INLINE int lp_detail_texel_bytes(int type, int order) {
  const int4 used = lp_detail_channel_places(order) < 4;
  return min(-(used.x + used.y + used.z + used.w) * (int)lp_detail_channel_bits(type) / 8, 4);
}

LP_DETAIL_INLINE bool lp_detail_is_signed(int type) {
  return type == CLK_SIGNED_INT8 || type == CLK_SIGNED_INT16 || type == CLK_SIGNED_INT32;
}

LP_DETAIL_INLINE bool lp_detail_is_unsigned(int type) {
  return type == CLK_UNSIGNED_INT8 || type == CLK_UNSIGNED_INT16 || type == CLK_UNSIGNED_INT32;
}

LP_DETAIL_INLINE bool lp_detail_is_snorm(int type) {
  return type == CLK_SNORM_INT8 || type == CLK_SNORM_INT16;
}

// The integer that stands for 1.0 in a normalised channel.
LP_DETAIL_INLINE float lp_detail_full_scale(int type) {
  return (float)(~0u >> (32 - lp_detail_channel_bits(type) + lp_detail_is_snorm(type)));
}

LP_DETAIL_INLINE uint4 lp_detail_float_channels(int type, float4 color) {
  if (type == CLK_FLOAT) return as_uint4(color);
  if (type != CLK_HALF_FLOAT) return as_uint4(convert_int4_rte(color * lp_detail_full_scale(type)));
  ushort4 halves;
  vstore_half4(color, 0, (__private half*)&halves);
  return convert_uint4(halves);
}

LP_DETAIL_INLINE float4 lp_detail_float_color(int type, uint4 channels, int4 extended) {
  if (type == CLK_FLOAT) return as_float4(channels);
  const ushort4 halves = convert_ushort4(channels);
  if (type == CLK_HALF_FLOAT) return vload_half4(0, (const __private half*)&halves);
  return convert_float4(lp_detail_is_snorm(type) ? extended : as_int4(channels)) /
         lp_detail_full_scale(type);
}

// Beyond an edge it reads the texel at the edge.
LP_DETAIL_INLINE uint lp_detail_read_texel(read_only image2d_t image, int2 at) {
  const sampler_t edge =
      CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const int type = get_image_channel_data_type(image);
  uint4 channels = lp_detail_is_unsigned(type) ? read_imageui(image, edge, at)
                   : lp_detail_is_signed(type)
                       ? as_uint4(read_imagei(image, edge, at))
                       : lp_detail_float_channels(type, read_imagef(image, edge, at));
  const uint bits = lp_detail_channel_bits(type);
  const uint4 places = lp_detail_channel_places(get_image_channel_order(image));
  channels = (channels & ~0u >> (32 - bits) & as_uint4(places < 4)) << places * bits;
  return channels.x | channels.y | channels.z | channels.w;
}

// Beyond an edge it writes nothing.
LP_DETAIL_INLINE void lp_detail_write_texel(write_only image2d_t image, int2 at, uint texel) {
  if (at.x < 0 || at.y < 0 || at.x >= get_image_width(image) || at.y >= get_image_height(image))
    return;
  const int type = get_image_channel_data_type(image);
  const uint bits = lp_detail_channel_bits(type);
  const uint4 places = lp_detail_channel_places(get_image_channel_order(image));
  const uint4 topmost = (uint4)texel >> places * bits << (32 - bits);
  const uint4 channels = topmost >> (32 - bits);
  const int4 extended = as_int4(topmost) >> (32 - bits);
  if (lp_detail_is_unsigned(type)) {
    write_imageui(image, at, channels);
  } else if (lp_detail_is_signed(type)) {
    write_imagei(image, at, extended);
  } else {
    write_imagef(image, at, lp_detail_float_color(type, channels, extended));
  }
}

#define lp_detail_bytes_of(image) \
  lp_detail_texel_bytes(get_image_channel_data_type(image), get_image_channel_order(image))

// The word may start within a texel.
LP_DETAIL_INLINE uint lp_detail_read_word(read_only image2d_t image, int2 place) {
  const int bytes = lp_detail_bytes_of(image);
  const int skipped = place.x & (bytes - 1);
  ulong texels = 0;
  for (int done = 0; done < skipped + 4; done += bytes) {
    const int x = (place.x + done) >> bytes / 2;  // For 1, 2 and 4, half is the logarithm.
    texels |= (ulong)lp_detail_read_texel(image, (int2)(x, place.y)) << 8 * done;
  }
  return (uint)(texels >> 8 * skipped);
}

// The word starts at a multiple of 4 bytes.
LP_DETAIL_INLINE void lp_detail_write_word(write_only image2d_t image, int2 place, uint word) {
  const int bytes = lp_detail_bytes_of(image);
  for (int done = 0; done < 4; done += bytes)
    lp_detail_write_texel(image, (int2)((place.x + done) / bytes, place.y), word >> 8 * done);
}
