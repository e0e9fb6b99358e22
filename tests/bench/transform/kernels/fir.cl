// Filters 16-bit sound in fixed point.
KERNEL void fir(global short* filtered, global const short* sound, constant short* taps,
                int count) {
  const int at = get_global_id(0);
  int sum = 0;
  for (int k = 0; k < count; ++k) {
    if (at - k >= 0) sum += sound[at - k] * taps[k];
  }
  filtered[at] = convert_short_sat(sum >> 10);
}
