// The first place of each row's largest score.
KERNEL void argmax(global int* places, global const float* scores, int length) {
  float best = -INFINITY;
  int place = 0;
  for (int k = LANE; k < length; k += W) {
    const float score = scores[SUBGROUP * length + k];
    if (score > best) {
      best = score;
      place = k;
    }
  }
  for (uint gap = W / 2; gap != 0; gap /= 2) {
    const float other = sub_group_shuffle_xor(best, gap);
    const int its = sub_group_shuffle_xor(place, gap);
    if (other > best || (other == best && its < place)) {
      best = other;
      place = its;
    }
  }
  if (LANE == 0) places[SUBGROUP] = place;
}
