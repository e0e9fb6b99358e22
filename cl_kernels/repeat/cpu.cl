// Repeat on a CPU. Copies are made in the cache, a vector's worth at a time, and the next item's
// overwrite those that are too many. So a short count costs no branch.
#include "cpu/worker.h"
#include "repeat/job.h"

#define LPK_BURST (sizeof(lpk_input) < 64 ? 64 / sizeof(lpk_input) : 1)

LPK_KERNEL void lpk_repeat(LPK_PARAMETERS(repeat)) {
  local lpk_input copies[LPK_TILE + LPK_BURST];
  LPK_JOB(repeat, job);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
    const ulong start = job.launch.start + first;
    ulong next = job.bounds[tile];
    for (size_t at = 0; at < count; ++next) {
      // One empty item is passed over like any other, and more are searched past.
      if (next == 0 ||
          lpk_offset_of(&job.offsets, next + 1 <= job.items ? next + 1 : next) <= start + at)
        next = lpk_find_offset(&job.offsets, next, job.bounds[tile + 1], start + at + 1);
      const size_t end = min(lpk_offset_of(&job.offsets, next) - start, (ulong)count);
      const lpk_input item = lpk_input_at(&job.input, next - 1);
      do {
        LPK_UNROLL for (size_t k = 0; k < LPK_BURST; ++k) copies[at + k] = item;
      } while ((at += LPK_BURST) < end);
      at = end;
    }
    lpk_stream(job.output + first, copies, count * sizeof(lpk_input));
  }
  lpk_end_streaming();
}
