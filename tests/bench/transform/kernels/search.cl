// Where each 64-bit key belongs in a sorted table. A search ends early if it finds its key.
KERNEL void search(global uint* places, global const ulong* keys, global const ulong* table,
                   uint length) {
  const ulong key = keys[get_global_id(0)];
  uint low = 0, high = length;
  while (low < high) {
    const uint middle = (low + high) / 2;
    if (table[middle] == key) {
      low = middle;
      break;
    }
    if (table[middle] < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  places[get_global_id(0)] = low;
}
