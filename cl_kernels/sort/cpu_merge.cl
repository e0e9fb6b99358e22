// Stable merge sort on a CPU, for the user's comparison; see windows.h. A window is sorted between
// the output and the spare copy while it is in a core's cache.
#define LPK_FOR_A_CPU
#include "sort/windows.h"

// The longest run that is sorted by insertion.
#define LPK_INSERTED 4

// Merges the items from `left.x` up to `left.y` with those from `right.x` up to `right.y`, to `at`
// and on. It works from both ends at once, since each step waits for the last on its side.
LPK_INLINE void lpk_merge_runs(const lpk_segmented_sort_job* job, const lpk_columns* to,
                               const lpk_columns* from, ulong2 left, ulong2 right, size_t at) {
  size_t a = left.x, a_end = left.y, b = right.x, b_end = right.y;
  size_t front = at, back = at + (a_end - a) + (b_end - b);
  for (size_t steps; (steps = a_end - a < b_end - b ? a_end - a : b_end - b) != 0;) {
    const ulong4 before = (ulong4)(a, a_end, b, b_end);
    for (size_t k = 0; k < steps; ++k) {
      const size_t takes_b = lpk_precedes(job, from->keys[b], from->keys[a]);
      lpk_move(to, front + k, from, a + (b - a & -takes_b));
      a += 1 - takes_b;
      b += takes_b;
      const size_t takes_a = lpk_precedes(job, from->keys[b_end - 1], from->keys[a_end - 1]);
      lpk_move(to, back - 1 - k, from, b_end - 1 + (a_end - b_end & -takes_a));
      a_end -= takes_a;
      b_end -= 1 - takes_a;
    }
    if (a > a_end || b > b_end) {  // The comparison has contradicted itself.
      a = before.x, a_end = before.y, b = before.z, b_end = before.w;
      break;
    }
    front += steps;
    back -= steps;
  }
  for (; a < a_end; ++a) lpk_move(to, front++, from, a);
  for (; b < b_end; ++b) lpk_move(to, front++, from, b);
}

LPK_INLINE void lpk_sort_piece(const lpk_segmented_sort_job* job, size_t begin, size_t end,
                               bool to_output) {
  const uint merges = 64 - clz((ulong)(end - begin - 1) / LPK_INSERTED);
  lpk_columns from = LPK_UNSORTED(job);
  lpk_columns to = LPK_OUTPUT_OR_SPARE(job, to_output == (merges % 2 == 0));
  for (size_t first = begin; first < end; first += LPK_INSERTED)
    lpk_insert_each(job, &to, &from, first, min(first + LPK_INSERTED, end));
  for (uint done = 1; done <= merges; ++done) {
    from = to;
    to = LPK_OUTPUT_OR_SPARE(job, to_output == ((merges - done) % 2 == 0));
    const size_t run = (size_t)LPK_INSERTED << (done - 1);
    for (size_t first = begin; first < end; first += 2 * run) {
      const size_t middle = min(first + run, end);
      lpk_merge_runs(job, &to, &from, (ulong2)(first, middle),
                     (ulong2)(middle, min(middle + run, end)), first);
    }
  }
}

// A work-group for each window.
LPK_KERNEL void lpk_sort_windows(LPK_PARAMETERS(segmented_sort)) {
  LPK_OPEN_JOB(segmented_sort);
  lpk_start_sound(&job);
  if (lpk_offsets_are_bad(&job)) return;
  const lpk_cut first = lpk_cut_at(&job, get_group_id(0));
  const lpk_cut last = lpk_cut_at(&job, get_group_id(0) + 1);
  const lpk_part part = lpk_part_between(first, last);
  lpk_segment segment = first.segment;
  for (ulong at = first.at; at < last.at; at = segment.end) {
    if (segment.end == at) segment = lpk_segment_after(&job, segment);
    const uint slot = at - first.at;
    lpk_sort_piece(&job, at, min(segment.end, last.at),
                   slot >= part.spare_below && slot < part.spare_from);
  }
  lpk_end_checks(job.launch.bound);
}

LPK_KERNEL void lpk_merge(LPK_PARAMETERS(segmented_sort)) {
  LPK_OPEN_JOB(segmented_sort);
  const ulong whole = lpk_items_in_pass(&job);
  for (ulong window = get_group_id(0); window * job.window < whole; window += get_num_groups(0)) {
    for (uint k = 0; !LPK_COMPARES && k < 2; ++k) lpk_plan_part(&job, window, k);
    for (uint k = 0; k < lpk_parts_in(&job, window); ++k) {
      const lpk_part part = lpk_planned_part(&job, window, k);
      const lpk_columns from = LPK_OUTPUT_OR_SPARE(&job, part.spare_below != 0);
      const lpk_columns to = LPK_OUTPUT_OR_SPARE(&job, part.spare_below == 0);
      lpk_merge_runs(&job, &to, &from, part.left + (ulong2)(0, part.left_size),
                     part.right + (ulong2)(0, part.size - part.left_size), part.target);
    }
  }
  lpk_end_checks(job.launch.bound);
}
