// How a merge sort shares out its work by items, whatever the segments' lengths.
//
// The items are divided into windows, and the first pass sorts the segments of each. One that ends
// within the slack of a tile after its window is taken whole. Any other is cut into pieces where
// windows start, and each later pass merges pairs of runs of those. Each segment takes only the
// passes that it needs, and starts in whichever copy lets it end in the output.
#pragma once

#include "sort/precedes.h"

typedef struct {
  uint merges;   // The most that a segment takes, if there are offsets.
  uint unsound;  // The last pass in which the user's comparison has contradicted itself.
} lpk_progress;

// Where a window's items begin.
typedef struct {
  lpk_segment segment;  // That has the item at the window's start.
  ulong at;
  uint merges;  // That the segment takes, or 0 if it is not cut here.
} lpk_cut;

// At most a tile of items, which go to `target` and on. They come from two places. Those that are
// to be at `spare_below` or later, and before `spare_from`, go to the output.
typedef struct {
  ulong left;
  ulong right;
  ulong target;
  uint left_size;
  uint size;
  uint spare_below;
  uint spare_from;
} lpk_part;

LPK_INLINE global lpk_progress* lpk_progress_of(const lpk_segmented_sort_job* job) {
  return (global lpk_progress*)job->progress;
}

// Two for each window: the piece that starts there, and the segment's first if that is the second.
LPK_INLINE global lpk_part* lpk_parts_of(const lpk_segmented_sort_job* job) {
  return (global lpk_part*)job->parts;
}

LPK_INLINE uint lpk_slack(const lpk_segmented_sort_job* job) {
  return LPK_HAS_OFFSETS ? LPK_TILE - job->window : 0;
}

// The windows that have the segment's first piece and its last.
LPK_INLINE ulong2 lpk_windows_of(const lpk_segmented_sort_job* job, lpk_segment segment) {
  const ulong last = max(sub_sat(segment.end, lpk_slack(job) + 1ul), segment.begin);
  return (ulong2)(segment.begin / job->window, last / job->window);
}

LPK_INLINE lpk_cut lpk_cut_near(const lpk_segmented_sort_job* job, ulong start, ulong guess) {
  lpk_cut cut = {lpk_segment_at(job, start, guess), start, 0};
  if (cut.segment.begin == start) return cut;
  if (cut.segment.end - start <= lpk_slack(job)) {
    cut.at = cut.segment.end;
  } else {
    const ulong2 windows = lpk_windows_of(job, cut.segment);
    cut.merges = 64 - clz(windows.y - windows.x);
  }
  return cut;
}

LPK_INLINE lpk_cut lpk_cut_at(const lpk_segmented_sort_job* job, ulong window) {
  const ulong whole = job->launch.whole;
  const lpk_cut end = {{whole, whole, job->segments + 1}, whole, 0};
  if (window * job->window >= whole) return end;
  return lpk_cut_near(job, window * job->window, LPK_HAS_OFFSETS ? job->bounds[window] : 0);
}

// The items that this pass has to look at: all or none.
LPK_INLINE ulong lpk_items_in_pass(const lpk_segmented_sort_job* job) {
  const bool is_idle = LPK_HAS_OFFSETS && job->pass > lpk_progress_of(job)->merges;
  return lpk_offsets_are_bad(job) || is_idle ? 0 : job->launch.whole;
}

// What the first pass sorts between two cuts.
LPK_INLINE lpk_part lpk_part_between(lpk_cut first, lpk_cut last) {
  const uint size = last.at - first.at;
  const lpk_part part = {
      first.at,
      last.at,
      first.at,
      size,
      size,
      first.merges % 2 == 1 ? min(first.segment.end, last.at) - first.at : 0,
      last.merges % 2 == 1 ? max(last.segment.begin, first.at) - first.at : size};
  return part;
}

// One step in the search for how many of a merge's first `count` items are of its `left` run. That
// is from `range.x` to `range.y`, which differ.
LPK_INLINE ulong2 lpk_halve(const lpk_segmented_sort_job* job, global const lpk_key* left,
                            global const lpk_key* right, ulong count, ulong2 range) {
  const ulong tried = range.x + (range.y - range.x) / 2;
  return lpk_precedes(job, right[count - tried - 1], left[tried]) ? (ulong2)(range.x, tried)
                                                                  : (ulong2)(tried + 1, range.y);
}

// The answers for two `counts`, whose loads are waited for together.
LPK_INLINE ulong2 lpk_taken_from_left(const lpk_segmented_sort_job* job, global const lpk_key* left,
                                      ulong left_size, ulong right_size, ulong2 counts) {
  ulong2 a = (ulong2)(sub_sat(counts.x, right_size), min(counts.x, left_size));
  ulong2 b = (ulong2)(sub_sat(counts.y, right_size), min(counts.y, left_size));
  while (a.x != a.y && b.x != b.y) {
    a = lpk_halve(job, left, left + left_size, counts.x, a);
    b = lpk_halve(job, left, left + left_size, counts.y, b);
  }
  while (a.x != a.y) a = lpk_halve(job, left, left + left_size, counts.x, a);
  while (b.x != b.y) b = lpk_halve(job, left, left + left_size, counts.y, b);
  return (ulong2)(a.x, b.x);
}

// Where the segment's piece in `window` starts. Past the last, it is where the segment ends.
LPK_INLINE ulong lpk_piece_start(const lpk_segmented_sort_job* job, lpk_segment segment,
                                 ulong2 windows, ulong window) {
  return window > windows.y ? segment.end : max(window * job->window, segment.begin);
}

// What this pass puts in place of the piece in `window`, of the segment that `cut` divides.
LPK_INLINE lpk_part lpk_part_to_merge(const lpk_segmented_sort_job* job, lpk_cut cut,
                                      ulong2 windows, ulong window) {
  const ulong run = 1ul << (job->pass - 1);
  const ulong pair = windows.x + ((window - windows.x) & -(2 * run));
  const ulong begin = lpk_piece_start(job, cut.segment, windows, pair);
  const ulong middle = lpk_piece_start(job, cut.segment, windows, pair + run);
  const ulong end = lpk_piece_start(job, cut.segment, windows, pair + 2 * run);
  const ulong target = lpk_piece_start(job, cut.segment, windows, window);
  const uint size = lpk_piece_start(job, cut.segment, windows, window + 1) - target;

  const bool to_spare = (cut.merges - job->pass) % 2 == 1;
  const ulong2 taken =
      lpk_taken_from_left(job, LPK_OUTPUT_OR_SPARE(job, to_spare).keys + begin, middle - begin,
                          end - middle, target - begin + (ulong2)(0, size));
  const ulong before = taken.x, after = taken.y;
  if (LPK_COMPARES && after - before > size) atomic_max(&lpk_progress_of(job)->unsound, job->pass);
  const lpk_part part = {begin + before,
                         middle + (target - begin - before),
                         target,
                         after - before,
                         size,
                         to_spare ? size : 0,
                         size};
  return part;
}

// Sets the window's `k`-th part for this pass.
LPK_INLINE void lpk_plan_part(const lpk_segmented_sort_job* job, ulong window, uint k) {
  global lpk_part* part = lpk_parts_of(job) + 2 * window + k;
  const lpk_cut cut = lpk_cut_at(job, window);
  const ulong2 windows = lpk_windows_of(job, cut.segment);
  if (job->pass <= cut.merges && (k == 0 || window == windows.x + 1)) {
    *part = lpk_part_to_merge(job, cut, windows, window - k);
  } else {
    part->size = 0;
  }
}

#if LPK_COMPARES

// Before each pass but the first, so that all of it knows whether the parts fit together. Without a
// comparison they do, and each work-group plans its own.
LPK_KERNEL void lpk_plan_merges(LPK_PARAMETERS(segmented_sort)) {
  LPK_OPEN_JOB(segmented_sort);
  const ulong whole = lpk_items_in_pass(&job);
  LPK_STRIDED for (ulong k = get_global_id(0); k / 2 * job.window < whole;
                   k += get_global_size(0)) {
    lpk_plan_part(&job, k / 2, k % 2);
  }
  lpk_end_checks(job.launch.bound);
}

#endif

LPK_INLINE uint lpk_parts_in(const lpk_segmented_sort_job* job, ulong window) {
  global const lpk_part* parts = lpk_parts_of(job) + 2 * window;
  return (parts[0].size != 0) + (parts[1].size != 0);
}

// If this pass's parts do not fit together, each only copies what is in its place.
LPK_INLINE lpk_part lpk_planned_part(const lpk_segmented_sort_job* job, ulong window, uint k) {
  lpk_part part = lpk_parts_of(job)[2 * window + k];
  if (LPK_COMPARES && lpk_progress_of(job)->unsound == job->pass) {
    part.left = part.target;
    part.left_size = part.size;
  }
  return part;
}

// The whole of the first pass calls this.
LPK_INLINE void lpk_start_sound(const lpk_segmented_sort_job* job) {
  if (LPK_COMPARES && get_global_id(0) == 0) lpk_progress_of(job)->unsound = 0;
}

#if LPK_HAS_OFFSETS

// Before the sort: finds each window's segment, and checks the offsets.
LPK_KERNEL void lpk_survey(LPK_PARAMETERS(segmented_sort)) {
  LPK_OPEN_JOB(segmented_sort);
  const float density = (float)job.segments / (float)max(job.launch.whole, 1ul);
  LPK_STRIDED for (ulong window = get_global_id(0); window * job.window < job.launch.whole;
                   window += get_global_size(0)) {
    const ulong start = window * job.window;
    const lpk_cut cut = lpk_cut_near(&job, start, (ulong)(start * density));
    job.bounds[window] = cut.segment.later;
    if (cut.merges != 0) atomic_max(&lpk_progress_of(&job)->merges, cut.merges);
  }
  lpk_check_offsets(&job);
}

#endif
