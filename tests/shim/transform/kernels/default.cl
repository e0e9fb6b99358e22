// Kernels on which PoCL hangs, crashes or errs if their subgroups are emulated.
#include "lanepack/work_group.h"

#if !LP_INDEPENDENT_SUBGROUPS || !LP_NON_UNIFORM
#error "subgroups are to be independent"
#endif

// Legal even for the emulation.
LP_KERNEL void skipping(global uint* out) {
  LP_SUBGROUP(sg);
  const uint i = get_global_id(0);
  for (uint round = 0; round < get_num_groups(0); ++round) {
    if (round != get_group_id(0)) {
      const uint sum = lp_reduce_add(sg, i + round);
      if (lp_local_id(sg) != 0) continue;
      out[i] += sum;
    }
  }
}

LP_KERNEL void first_only(global uint* out) {
  LP_SUBGROUP(sg);
  const uint i = get_global_id(0);
  if (lp_id(sg) == 0) out[i] = lp_reduce_add(sg, i);
}

LP_KERNEL void uneven_trips(global uint* out) {
  LP_SUBGROUP(sg);
  const uint i = get_global_id(0);
  for (uint trip = 0; trip <= lp_id(sg); ++trip) out[i] += lp_count(sg, (i + trip) % 3 == 0);
}

// Moves each particle, and packs in order those of a work-group that are still above the ground.
LP_KERNEL void particles(global float2* kept, global uint* counts, global const float2* all) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  float2 own = all[get_global_id(0)];
  own.y -= 0.25f;
  own.x += own.y;
  uint count;
  const uint rank = lp_work_group_rank(wg, own.x > 0, &count);
  if (own.x > 0) kept[get_group_id(0) * get_local_size(0) + rank] = own;
  if (lp_linear_id(sg) == 0) counts[get_group_id(0)] = count;
}

// More private memory in a work-group than a thread's stack has.
kernel void roomy(global uint* out) {
  uint own[8192];
  const uint i = get_global_id(0);
  for (uint k = 0; k < 8192; ++k) own[(i + k) % 8192] = k;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = own[out[i]];
}

// PoCL 7.1 inlines a function that takes a vector wider than the CPU's, whatever it is told.
kernel void wide(global uint* out, long16 steps, float16 scales) {
  uint own[40];
  const uint i = get_global_id(0);
  for (uint k = 0; k < 40; ++k) own[(i + k) % 40] = k + abs(steps * i).sf * scales.s3;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = own[out[i]];
}

typedef float real;
typedef struct {
  uchar tag;
  long2 pair;
} record;
struct node;
enum side { left, right };

kernel __attribute__((reqd_work_group_size(24, 2, 1))) void dot(
    global real* restrict length, const global volatile record* step, record given, real min,
    constant struct node* frame, local half* group, enum side way, uchar3 small, global half4* v0) {
  (void)frame, (void)group, (void)v0;
  local int own[100];
  own[get_local_id(0)] = way;
  barrier(CLK_LOCAL_MEM_FENCE);
  *length = min + given.tag + given.pair.y + own[0] + small.z + step[1].tag;
}
