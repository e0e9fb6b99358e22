// A work-group's shape and its tile. It is made of whole subgroups, or of one short one.
#pragma once

#include "arch/prefetch.h"
#include "launch/launch.h"

#define LPK_LANES (LPK_WORK_GROUP < LP_WIDTH ? LPK_WORK_GROUP : LP_WIDTH)
#define LPK_SUBGROUPS (LPK_WORK_GROUP / LPK_LANES)
#define LPK_WINDOW_SUBGROUPS ((LPK_WINDOW + LPK_LANES - 1) / LPK_LANES)

// The items of a tile that each lane has.
#define LPK_SHARE (LPK_ROWS * LPK_RUN)

// 32 if no bit is set. A popcount would be miscompiled; see lp_detail_lowest_lane.
LPK_INLINE uint lpk_lowest_bit(uint bits) { return 32 - clz(~bits & (bits - 1)); }

// The tile this work-group handles. Without tickets the device is trusted to start work-groups in
// order; one that does not is slower, not wrong.
LPK_INLINE uint lpk_take_tile(const lpk_launch* launch, LPK_SHARED uint* drawn) {
  if (!LPK_TICKETS && !launch->in_place) return get_group_id(0);
  if (get_local_id(0) == 0) *drawn = lpk_draw_ticket(launch, get_num_groups(0));
  barrier(CLK_LOCAL_MEM_FENCE);  // The ticket is written before anyone reads it.
  return *drawn;
}

// The last statement of a kernel or a loop that may skip its barriers. PoCL 3.1 would let a branch
// on the lane end where the skip does, and then send every work-item the way of the first.
LPK_INLINE void lpk_end_tile(void) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// The whole work-group calls this after publishing a state. NVIDIA's assembler would move that past
// what follows.
LPK_INLINE void lpk_hasten_publishing(void) {
#if LPK_PTX_SM
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}
