// Repeat on any subgroup back end. Each item goes to local memory once, at the place of its first
// copy, which is marked as a head. Each place of the output then reads the last head up to it.
#include "group/heads.h"
#include "repeat/job.h"

LPK_KERNEL void lpk_repeat(LPK_PARAMETERS(repeat)) {
  LP_SUBGROUP(sg);
  local lpk_input items[LPK_TILE];
  local uint heads[LPK_WORK_GROUP];
  local uint heads_before[LPK_WORK_GROUP];  // The place of the last head before each share.
  LPK_SHARED uint subgroup_totals[LPK_SUBGROUPS];
  LPK_OPEN_JOB(repeat);

  const uint tile = min((uint)get_group_id(0), job.launch.tiles);
  const uint count = lpk_items_at(&job.launch, tile * LPK_TILE, LPK_TILE);
  if (count == 0) return;
  const ulong start = job.launch.start + tile * LPK_TILE;
  const ulong end = job.bounds[tile + 1];
  // From the item before the tile's first offset, whose copies may reach into the tile.
  ulong index = sub_sat(job.bounds[tile], 1ul) + get_local_id(0);
  const uint lane = lp_linear_id(sg);
  heads[lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The heads are cleared before any is marked.

  while (index < end) {
    const ulong here = lpk_offset_of(&job.offsets, index);
    const bool has_copies = lpk_offset_of(&job.offsets, index + 1) > max(here, start);
    // Loaded early, unless that could fail for an item with no copies.
    lpk_input item;
    if (!LPK_CHECKS || has_copies) item = lpk_input_at(&job.input, index);
    if (has_copies) {
      items[(uint)sub_sat(here, start)] = item;
      lpk_mark_heads(heads, sub_sat(here, start), 1);
    }
    index = lpk_next_offset(&job.offsets, index, here, end);
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // All are marked before any is read.

  const uint last = heads[lane] == 0 ? 0 : lane * LPK_SHARE + 31 - clz(heads[lane]);
  uint before = lp_scan_exclusive_max(sg, last);
  if (lp_local_id(sg) == LPK_LANES - 1) subgroup_totals[lp_id(sg)] = max(before, last);
  barrier(CLK_LOCAL_MEM_FENCE);  // Every subgroup's last head is written before any is read.
  LPK_UNROLL for (uint s = 0; s < LPK_SUBGROUPS; ++s) before =
      max(before, s < lp_id(sg) ? subgroup_totals[s] : 0);
  heads_before[lane] = before;
  barrier(CLK_LOCAL_MEM_FENCE);  // The same for every share's.

  global lpk_input* output = job.output + tile * LPK_TILE;
  LPK_STRIDED for (uint j = get_local_id(0); j < count; j += LPK_WORK_GROUP) {
    const uint in_share = lpk_heads_through(heads, j);
    output[j] = items[in_share != 0 ? j / LPK_SHARE * LPK_SHARE + 31 - clz(in_share)
                                    : heads_before[j / LPK_SHARE]];
  }
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
