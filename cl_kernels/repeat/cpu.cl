// Repeat on a CPU. Copies are made in the cache, a vector's worth at a time, and the next item's
// overwrite those that are too many. So a short count costs no branch.
#define LPK_FOR_A_CPU
#include "cpu/worker.h"
#include "repeat/job.h"

#define LPK_BURST (sizeof(lpk_input) < 64 ? 64 / sizeof(lpk_input) : 1)

LPK_KERNEL void lpk_repeat(LPK_PARAMETERS(repeat)) {
  local lpk_input copies[LPK_TILE + LPK_BURST];
  LPK_OPEN_JOB(repeat);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
    const ulong start = job.launch.start + first;
    const ulong last = job.bounds[tile + 1];
    // The end of the item whose copies come next.
    ulong next = lpk_find_offset(&job.offsets, job.bounds[tile], last, start + 1);
    for (size_t at = 0, idle = 0; at < count; ++next) {
      // A few items with no copies are passed like any other, and more are searched past.
      if (idle == 16) next = lpk_find_offset(&job.offsets, next, last, start + at + 1);
      LPK_PREFETCH(&job.offsets, next, 1, LPK_AHEAD);
      const size_t end = min(lpk_offset_of(&job.offsets, next) - start, (ulong)count);
      idle = end == at ? idle + 1 : 0;
      if (LPK_CHECKS && idle != 0) continue;  // An item with no copies must not fail.
      const lpk_input item = lpk_input_at(&job.input, next - 1);
      LPK_UNROLL for (size_t k = 0; k < LPK_BURST; ++k) copies[at + k] = item;
      if (__builtin_expect(at + LPK_BURST < end, false)) {
        for (at += LPK_BURST; at < end; ++at) copies[at] = item;
      }
      at = end;
    }
    lpk_stream(job.output + first, copies, count * sizeof(lpk_input));
  }
  lpk_end_streaming();
  lpk_end_checks(job.launch.bound);
}
