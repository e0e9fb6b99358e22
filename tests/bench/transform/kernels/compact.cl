// Appends the positive items to a list, with one atomic for each subgroup.
KERNEL void compact(global float* list, global uint* count, global const float* items) {
  const float own = items[get_global_id(0)];
  const bool keep = own > 0;
  const uint votes = sub_group_ballot(keep).x;
  uint start = 0;
  if (LANE == 0) start = atomic_add(count, popcount(votes));
  start = sub_group_broadcast(start, 0);
  if (keep) list[start + popcount(votes & ((1u << LANE) - 1))] = own;
}
