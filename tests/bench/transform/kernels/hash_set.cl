// Puts keys in a table with open addressing, where 0 is a free slot.
KERNEL void hash_set(global uint* table, global const uint* keys, uint slots) {
  const uint key = keys[get_global_id(0)] | 1;
  for (uint slot = key * 2654435761u >> 8;; ++slot) {
    const uint found = atomic_cmpxchg(&table[slot & (slots - 1)], 0, key);
    if (found == 0 || found == key) return;
  }
}
