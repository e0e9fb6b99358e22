// One launch of a scan or a reduction over segments whose edges are offsets, or multiples of one
// length. Tiles are of items and not of segments, so the load is even whatever their lengths.
#pragma once

#include "fold/segmented.h"
#include "launch/job.h"
#include "segments/parameters.h"

LPK_DECLARE_JOB(segments);

// Segment `s` is the items from edge `s` up to edge `s + 1`. Positions here count from the call's
// first item.
#if LPK_HAS_OFFSETS

#include "input/offsets.h"

LPK_INLINE ulong lpk_segment_count(const lpk_segments_job* job) { return job->segments; }

LPK_INLINE ulong lpk_edge(const lpk_segments_job* job, ulong index) {
  return lpk_offset_of(&job->offsets, index);
}

// The first edge that is not before the tile.
LPK_INLINE ulong lpk_first_edge(const lpk_segments_job* job, uint tile) {
  return job->bounds[tile];
}

// The first edge that is not before `position`, which is in the tile or at its end.
LPK_INLINE ulong lpk_edge_from(const lpk_segments_job* job, uint tile, ulong position) {
  return lpk_find_offset(&job->offsets, job->bounds[tile], job->bounds[tile + 1], position);
}

// The edge that this work-item takes after `index`, which is at `here`.
LPK_INLINE ulong lpk_next_edge(const lpk_segments_job* job, ulong index, ulong here, ulong end) {
  return lpk_next_offset(&job->offsets, index, here, end);
}

// Before the main kernel: finds the tiles' edges, checks the offsets, and writes the totals of
// empty segments, which belong to no tile.
LPK_KERNEL void lpk_survey(LPK_PARAMETERS(segments)) {
  LPK_OPEN_JOB(segments);
  lpk_find_bounds(&job.launch, &job.offsets, job.segments + 1, job.bounds);

  if (job.launch.start != 0) return;
  if (get_global_id(0) == 0 && lpk_edge(&job, job.segments) > job.launch.whole)
    lpk_report(job.fault);

  const ulong each = job.segments / get_num_groups(0) + 1;
  const ulong begin = get_group_id(0) * each + get_local_id(0);
  const ulong end = min((get_group_id(0) + 1) * each, job.segments);
  uint falls = false;
  uint stays = false;
  LPK_STRIDED for (ulong s = begin; s < end; s += LPK_WORK_GROUP) {
    falls |= lpk_edge(&job, s) > lpk_edge(&job, s + 1);
    stays |= lpk_edge(&job, s) == lpk_edge(&job, s + 1);
  }
  if (falls) lpk_report(job.fault);
  LPK_STRIDED for (ulong s = begin; LPK_REDUCES && stays && s < end; s += LPK_WORK_GROUP) {
    if (lpk_edge(&job, s) == lpk_edge(&job, s + 1)) job.output[s] = job.initial;
  }
  lpk_end_checks(job.launch.bound);
}

#else

LPK_INLINE ulong lpk_edge_from(const lpk_segments_job* job, uint tile, ulong position) {
  return (position + job->length - 1) / job->length;
}

LPK_INLINE ulong lpk_segment_count(const lpk_segments_job* job) {
  return lpk_edge_from(job, 0, job->launch.whole);
}

LPK_INLINE ulong lpk_edge(const lpk_segments_job* job, ulong index) {
  return min(index * job->length, job->launch.whole);
}

LPK_INLINE ulong lpk_first_edge(const lpk_segments_job* job, uint tile) {
  const ulong first = min((ulong)tile * LPK_TILE, (ulong)job->launch.size);
  return lpk_edge_from(job, tile, job->launch.start + first);
}

LPK_INLINE ulong lpk_next_edge(const lpk_segments_job* job, ulong index, ulong here, ulong end) {
  return index + LPK_WORK_GROUP;
}

#endif

// How many of the tile's items to work on: none if the offsets are bad.
LPK_INLINE uint lpk_tile_size(const lpk_segments_job* job, uint tile) {
  if (LPK_HAS_OFFSETS && *job->fault != 0) return 0;
  return lpk_items_at(&job->launch, tile * LPK_TILE, LPK_TILE);
}

// The same for the tile's owner. The first tile's writes the number of segments.
LPK_INLINE uint lpk_open_tile(const lpk_segments_job* job, uint tile) {
  if (LPK_REDUCES && tile == 0 && get_local_id(0) == 0)
    *(global ulong*)job->launch.result = lpk_segment_count(job);
  return lpk_tile_size(job, tile);
}

// Where the items that lie in segments begin and end, among the `count` from `first` on.
LPK_INLINE uint2 lpk_covered(const lpk_segments_job* job, uint first, uint count) {
#if LPK_HAS_OFFSETS
  return lpk_between_offsets(&job->offsets, job->segments, job->launch.start + first, count);
#else
  return (uint2)(0, count);
#endif
}

// Where an operator may fail, each item in no segment is made a head, so that it sees none of them.
// This has a bit for each among the `count` from `first` on, which are at most 32.
LPK_INLINE uint lpk_outside_segments(const lpk_segments_job* job, uint first, uint count) {
  if (!LPK_EXCUSES) return 0;
  count = lpk_items_at(&job->launch, first, count);
  const uint2 covered = lpk_covered(job, first, count);
  return lpk_first_bits(covered.x) | (lpk_first_bits(count) & ~lpk_first_bits(covered.y));
}
