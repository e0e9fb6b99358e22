// The Walsh-Hadamard transform of 128 points: across lanes by shuffles, then within each lane.
#define OWN (128 / W)

KERNEL void hadamard(global float* spectra, global const float* signals) {
  float points[OWN];
  for (int k = 0; k < OWN; ++k) points[k] = signals[SUBGROUP * 128 + k * W + LANE];
  for (uint bit = 1; bit < W; bit *= 2) {
    for (int k = 0; k < OWN; ++k) {
      const float other = sub_group_shuffle_xor(points[k], bit);
      points[k] = LANE & bit ? other - points[k] : other + points[k];
    }
  }
  for (int bit = 1; bit < OWN; bit *= 2) {
    for (int k = 0; k < OWN; ++k) {
      if (k & bit) continue;
      const float low = points[k], high = points[k + bit];
      points[k] = low + high;
      points[k + bit] = low - high;
    }
  }
  for (int k = 0; k < OWN; ++k) spectra[SUBGROUP * 128 + k * W + LANE] = points[k];
}
