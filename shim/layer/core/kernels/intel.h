// cl_intel_subgroups and cl_intel_required_subgroup_size, on top of lanepack/khronos.h.

#define cl_intel_subgroups 1
#define cl_intel_required_subgroup_size 1

#define intel_sub_group_shuffle(v, lane) lp_detail_take(v, lane)
#define intel_sub_group_shuffle_xor(v, bits) lp_detail_take(v, lp_detail_lane() ^ (uint)(bits))

#define LP_DETAIL_SHUFFLE2_VECTOR(T, N) LP_DETAIL_SHUFFLE2(T##N)
LP_DETAIL_LENGTHS(LP_DETAIL_SHUFFLE2_VECTOR, int)
LP_DETAIL_LENGTHS(LP_DETAIL_SHUFFLE2_VECTOR, uint)
LP_DETAIL_LENGTHS(LP_DETAIL_SHUFFLE2_VECTOR, float)
#define lp_detail_take2(v, other, lane) \
  lp_detail_shuffle2(lp_detail_uncounted(), LP_DETAIL_ALL_LANES, v, other, lane)
#define intel_sub_group_shuffle_down(v, next, delta) \
  lp_detail_take2(v, next, lp_detail_lane() + (uint)(delta))
#define intel_sub_group_shuffle_up(previous, v, delta) \
  lp_detail_take2(v, previous, lp_detail_lane() - (uint)(delta))

#define LP_DETAIL_BLOCK_CALL(name) lp_detail_intel_##name
#define lp_detail_block_start(start, alignment) (start)
#include "lanepack/detail/intel/blocks.h"

#define intel_sub_group_block_read lp_detail_intel_read
#define intel_sub_group_block_read2 lp_detail_intel_read2
#define intel_sub_group_block_read4 lp_detail_intel_read4
#define intel_sub_group_block_read8 lp_detail_intel_read8
#define intel_sub_group_block_write lp_detail_intel_write
#define intel_sub_group_block_write2 lp_detail_intel_write2
#define intel_sub_group_block_write4 lp_detail_intel_write4
#define intel_sub_group_block_write8 lp_detail_intel_write8
