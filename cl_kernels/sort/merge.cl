// Stable merge sort on a GPU, for segments and for the user's comparison; see windows.h. It needs
// no subgroups.
//
// In the first pass each lane sorts its own items, and the work-group then merges ever longer runs.
// A slot stays in its segment throughout, so a merge has to do only with the segment in its middle.
#include "sort/stage.h"

// What the first pass knows of a part's segments.
typedef struct {
  uint
      around[LPK_WORK_GROUP];  // The begin and end of the one in each lane's first slot, as halves.
  uint longest;
} lpk_layout;

// Returns a bit for each of this lane's slots that begins a segment, or is past the part's end.
LPK_INLINE uint lpk_find_heads(const lpk_segmented_sort_job* job, LPK_SHARED lpk_layout* layout,
                               const lpk_part* part, ulong first_offset, ulong last_offset) {
  const uint first = lpk_first_slot();
  layout->around[get_local_id(0)] = 0;
  if (first >= part->size) return ~0u;
  const ulong guess = first_offset + (ulong)((last_offset - first_offset) *
                                             native_divide((float)first, (float)part->size));
  lpk_segment segment = lpk_segment_at(job, part->target + first, guess);
  const uint begin = sub_sat(segment.begin, part->target);
  uint end = min(segment.end - part->target, (ulong)part->size);
  layout->around[get_local_id(0)] = begin << 16 | end;
  if (begin < first) atomic_max(&layout->longest, end - begin);

  uint heads = ~lpk_first_bits(part->size - first);
  LPK_DONT_UNROLL while (end < min(first + LPK_SHARE, part->size)) {
    heads |= 1u << (end - first);
    segment = lpk_segment_after(job, segment);
    end = min(segment.end - part->target, (ulong)part->size);
  }
  return heads;
}

// By exchanging neighbours, which is stable and takes no item past a head.
LPK_INLINE void lpk_sort_share(LPK_SHARED lpk_stage* stage, const lpk_sources* from, uint heads) {
  lpk_held held;
  LPK_FOR_HELD(k) {
    held.proxies[k] = (stage->proxies + lpk_first_slot())[k];
    held.places[k] = lpk_first_slot() + k;
  }
  // A segment of n items takes n rounds, and has a row of n - 1 of these bits.
  uint inner = ~heads >> 1 & lpk_first_bits(LPK_SHARE - 1);
  LPK_DONT_UNROLL for (bool goes_on = inner != 0; goes_on; inner &= inner >> 1) {
    inner &= inner >> 1;
    goes_on = inner != 0;
    LPK_UNROLL for (uint step = 0; step < LPK_SHARE - 1; ++step) {
      const uint k = step < LPK_SHARE / 2 ? 2 * step : 2 * (step - LPK_SHARE / 2) + 1;
      const lpk_proxy a = held.proxies[k], b = held.proxies[k + 1];
      const uint a_place = held.places[k], b_place = held.places[k + 1];
      const bool swaps = !(heads >> (k + 1) & 1) && lpk_proxy_precedes(from, b, a);
      held.proxies[k] = swaps ? b : a;
      held.proxies[k + 1] = swaps ? a : b;
      held.places[k] = swaps ? b_place : a_place;
      held.places[k + 1] = swaps ? a_place : b_place;
    }
  }
  lpk_put_back(stage, &held);
}

// The whole work-group calls this, when each lane's share is sorted. Once the runs are twice as
// long as any segment, one more round merges at all the edges between them.
LPK_INLINE void lpk_merge_shares(LPK_SHARED lpk_stage* stage, LPK_SHARED const lpk_layout* layout,
                                 const lpk_sources* from) {
  const uint lane = get_local_id(0);
  const uint longest = layout->longest;
  uint lanes = 1;  // In a run.
  do {
    const bool is_last = lanes / 2 * LPK_SHARE >= longest;
    const uint edge = is_last ? (lane + lanes / 2) & -lanes : (lane & -lanes) | lanes;
    const uint around = edge < LPK_WORK_GROUP ? layout->around[edge] : 0;
    const uint middle = edge * LPK_SHARE, run = lanes * LPK_SHARE;
    lpk_merge_slots(stage, from, max(around >> 16, sub_sat(middle, run)), middle,
                    min(around & 0xffff, middle + run));
    lanes = is_last ? LPK_WORK_GROUP : 2 * lanes;
  } while (lanes < LPK_WORK_GROUP);
}

// A work-group for each window.
LPK_KERNEL void lpk_sort_windows(LPK_PARAMETERS(segmented_sort)) {
  local lpk_stage stage;
  local lpk_layout layout;
  LPK_OPEN_JOB(segmented_sort);
  lpk_start_sound(&job);
  if (lpk_offsets_are_bad(&job)) return;
  const lpk_cut first = lpk_cut_at(&job, get_group_id(0));
  const lpk_cut last = lpk_cut_at(&job, get_group_id(0) + 1);
  const lpk_part part = lpk_part_between(first, last);
  if (part.size == 0) return;

  const lpk_sources from = lpk_sources_of(&job, LPK_UNSORTED(&job), &part);
  if (get_local_id(0) == 0) layout.longest = 0;
  lpk_load_part(&stage, &from, part.size);
  barrier(CLK_LOCAL_MEM_FENCE);  // Every slot is filled before any is read.
  lpk_sort_share(&stage, &from,
                 lpk_find_heads(&job, &layout, &part, first.segment.later, last.segment.later));
  barrier(CLK_LOCAL_MEM_FENCE);  // The shares are sorted and the layout is whole.
  lpk_merge_shares(&stage, &layout, &from);
  lpk_write_part(&stage, &from, &part, false);
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}

// Work-groups take windows in turn.
LPK_KERNEL void lpk_merge(LPK_PARAMETERS(segmented_sort)) {
  local lpk_stage stage;
  LPK_OPEN_JOB(segmented_sort);
  const ulong whole = lpk_items_in_pass(&job);
#if !LPK_COMPARES
  LPK_STRIDED for (ulong k = get_local_id(0), window;
                   (window = get_group_id(0) + k / 2 * get_num_groups(0)) * job.window < whole;
                   k += LPK_WORK_GROUP) {
    lpk_plan_part(&job, window, k % 2);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);  // The parts are planned before any is read.
#endif
  for (ulong window = get_group_id(0); window * job.window < whole; window += get_num_groups(0)) {
    const uint count = lpk_parts_in(&job, window);
    for (uint k = 0; k < count; ++k) {
      const lpk_part part = lpk_planned_part(&job, window, k);
      const lpk_sources from =
          lpk_sources_of(&job, LPK_OUTPUT_OR_SPARE(&job, part.spare_below != 0), &part);
      lpk_load_part(&stage, &from, part.size);
      barrier(CLK_LOCAL_MEM_FENCE);  // Every slot is filled before any is read.
      lpk_merge_slots(&stage, &from, 0, part.left_size, part.size);
      lpk_write_part(&stage, &from, &part, true);
    }
  }
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
