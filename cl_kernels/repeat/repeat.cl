// Repeat on a GPU. A lane searches for the item at the start of each of its runs, and steps on.
#include "repeat/job.h"

LPK_KERNEL void lpk_repeat(LPK_PARAMETERS(repeat)) {
  LPK_JOB(repeat, job);
  const uint tile = get_group_id(0);
  if (tile >= job.launch.tiles) return;
  ulong next = job.bounds[tile];
  LPK_DONT_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint first = tile * LPK_TILE + (row * LPK_WORK_GROUP + get_local_id(0)) * LPK_RUN;
    const uint count = lpk_items_at(&job.launch, first, LPK_RUN);
    LPK_DONT_UNROLL for (uint k = 0; k < count; ++next) {
      next = lpk_offset_past(&job, tile, next, job.launch.start + first + k);
      const ulong end = lpk_offset_of(&job.offsets, next) - job.launch.start - first;
      const lpk_input item = lpk_input_at(&job.input, next - 1);
      LPK_STRIDED for (; k < min(end, (ulong)count); ++k) job.output[first + k] = item;
      if (k == count) break;
    }
  }
}
