// Sorts each run of 8 keys across lanes, by shuffles.
KERNEL void bitonic(global int* sorted, global const int* keys) {
  int key = keys[get_global_id(0)];
  for (uint run = 2; run <= 8; run *= 2) {
    for (uint gap = run / 2; gap != 0; gap /= 2) {
      const int other = sub_group_shuffle_xor(key, gap);
      const bool rises = run == 8 || (LANE & run) == 0;
      key = ((LANE & gap) == 0) == rises ? min(key, other) : max(key, other);
    }
  }
  sorted[get_global_id(0)] = key;
}
