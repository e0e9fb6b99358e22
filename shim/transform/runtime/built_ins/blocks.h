// Intel's block reads and writes. As on its GPUs, the lowest lane says where the block is.

static ulong block_start(ulong start, uint alignment) {
  if (WIDENED) return sub_group_broadcast_first(start);
  return __lp_meet_at_block(SITE, __lp_width(), start, alignment);
}

static BUILT_IN global uint* lp_detail_block_start(const global uint* block, uint alignment) {
  return (global uint*)block_start((ulong)block, alignment);
}

static BUILT_IN int2 lp_detail_block_start(int2 corner, uint alignment) {
  return as_int2(block_start(as_ulong(corner), alignment));
}

#define LP_DETAIL_BLOCK_CALL(name) intel_sub_group_block_##name
#define LP_DETAIL_INLINE static
#define LP_DETAIL_OVERLOAD BUILT_IN
#define LP_WIDTH __lp_width()
#define lp_detail_lane __lp_lane
#include "lanepack/detail/intel/blocks.h"
