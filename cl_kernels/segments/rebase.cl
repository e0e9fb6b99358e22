// The offsets of segments after a selection: each becomes the number of kept items before it. The
// launch's items are the offsets.
#include "input/offsets.h"
#include "launch/job.h"
#include "segments/parameters.h"

LPK_DECLARE_JOB(rebase);

LPK_KERNEL void lpk_rebase(LPK_PARAMETERS(rebase)) {
  LPK_OPEN_JOB(rebase);
  const ulong items = !job.length ? job.items : *job.length <= job.items ? *job.length : 0;
  // Offsets that were checked earlier are in place, and are left as they are if anything has
  // failed.
  const bool is_stopped = !job.checks && (job.fault[0] | job.fault[1]) != 0;
  const uint first = get_group_id(0) * LPK_TILE;
  const uint end = is_stopped ? first : first + lpk_items_at(&job.launch, first, LPK_TILE);
  bool bad = false;
  LPK_STRIDED for (long k = first + get_local_id(0); k < end; k += LPK_WORK_GROUP) {
    const ulong offset = lpk_offset_of(&job.offsets, k);
    const ulong previous = lpk_offset_of(&job.offsets, job.launch.start + k == 0 ? 0 : k - 1);
    bad |= offset<previous | offset> items;
    if (!job.writes) continue;
    const ulong at = min(offset, items);
    const ulong in_word = popcount(job.words[at / 64] & ((1ul << at % 64) - 1));
    job.output[k] = lpk_encode_output(job.ranks[at / 64] + in_word);
  }
  if (bad && job.checks) lpk_report(job.fault);
  lpk_end_checks(job.launch.bound);
}
