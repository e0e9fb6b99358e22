// Kernels on lanepack's header, for by_default.py.
#include "lanepack/work_group.h"

LP_KERNEL void sums(global uint* out, global const uint* items) {
  LP_SUBGROUP(sg);
  const uint sum = lp_reduce_add(sg, items[get_global_id(0)]);
  if (lp_local_id(sg) == 0) out[get_global_id(0) / LP_WIDTH] = sum;
}

// A stable copy_if of the positive items, in one pass. Each of 256 work-items holds 16, and
// `after[t]` is 0 until it is one more than the count of those kept before tile t ends. With
// `by_ticket`, work-groups take their tiles from a counter that follows those.
#define ROWS 16
LP_KERNEL __attribute__((reqd_work_group_size(256, 1, 1))) void positives(
    global int* out, volatile global uint* after, global const int* items, int by_ticket) {
  LP_SUBGROUP(sg);
  local uint places[256 / LP_WIDTH];
  local uint ticket;
  if (by_ticket) {
    if (get_local_id(0) == 0) ticket = atomic_inc(after + get_num_groups(0));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const uint tile = by_ticket ? ticket : get_group_id(0);
  global const int* from = items + (tile * 256 + lp_id(sg) * LP_WIDTH) * ROWS + lp_local_id(sg);
  int own[ROWS];
  uint kept = 0;
  for (int row = 0; row < ROWS; ++row) {
    own[row] = from[row * LP_WIDTH];
    kept += lp_count(sg, own[row] > 0);
  }
  if (lp_local_id(sg) == 0) places[lp_id(sg)] = kept;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    uint next = 1;
    if (tile != 0) {
      do next = after[tile - 1];
      while (next == 0);
    }
    for (uint k = 0; k < 256 / LP_WIDTH; ++k) {
      const uint count = places[k];
      places[k] = next - 1;
      next += count;
    }
    after[tile] = next;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  global int* to = out + places[lp_id(sg)];
  for (int row = 0; row < ROWS; ++row) to += lp_pack(sg, own[row] > 0, own[row], to);
}

// Moves each particle, a height and a speed, and packs a work-group's that are above the ground.
LP_KERNEL void particles(global float2* alive, global const float2* all) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  float2 own = all[get_global_id(0)];
  own.y -= 0.25f;
  own.x += own.y;
  uint count;
  const uint rank = lp_work_group_rank(wg, own.x > 0, &count);
  if (own.x > 0) alive[get_group_id(0) * get_local_size(0) + rank] = own;
}
