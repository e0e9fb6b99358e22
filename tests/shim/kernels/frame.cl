// What stands around a generated kernel; see ../generated.
#include "lanepack/work_group.h"

#pragma clang diagnostic ignored "-Weverything"

#define HELPER_PARAMETERS                                                                        \
  lp_subgroup sg, lp_work_group wg, local uint *board, global uint *out, uint a, uint b, uint c, \
      uint u, uint n, uint group, uint item, uint lane
#define HELPER_ARGUMENTS sg, wg, board, out, a, b, c, u, n, group, item, lane

// The author's own use of local memory and barriers.
uint mirror(lp_work_group wg, local uint* board, uint v) {
  const uint items = get_local_size(0) * get_local_size(1);
  board[lp_linear_id(wg.sg)] = v;
  barrier(CLK_LOCAL_MEM_FENCE);
  v = board[items - 1 - lp_linear_id(wg.sg)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return v;
}

#include "helpers"

LP_KERNEL void generated(global const uint* in, global uint* out) {
  LP_SUBGROUP(sg);
  LP_WORK_GROUP(wg, sg);
  local uint board[128];
  const uint group = get_group_id(0);
  const uint item = lp_linear_id(sg);
  const uint lane = lp_local_id(sg);
  const uint place = group * get_local_size(0) * get_local_size(1) + item;
  const uint n = in[0];
  uint u = in[1] + group;
  uint a = in[2 + place];
  uint b = item;
  uint c = 1;
  out += 8 * place;
#include "body"
}
