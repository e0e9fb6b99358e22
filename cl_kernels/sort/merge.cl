// Stable merge sort, for segments, for the user's comparison and for short inputs. It needs no
// subgroups, and serves CPUs too. Work is shared out by items, whatever the segments' lengths.
//
// The first pass sorts runs, which count from each segment's start: an item's place is the number
// that go before it. Each later pass merges pairs of runs.
#include "sort/audit.h"

#if LPK_COMPARES

#define LPK_SIGNATURE_comparison                                                   \
  LPK_INLINE bool lpk_compare(const lpk_bindings* lpk_bound, const lpk_key_seen a, \
                              const lpk_key_seen b)
LPK_SIGNATURE_comparison;

LPK_INLINE bool lpk_precedes(const lpk_chain* job, lpk_key a, lpk_key b) {
  return lpk_compare(job->launch.bound, lpk_decode_key(a), lpk_decode_key(b));
}

#else

LPK_INLINE bool lpk_precedes(const lpk_chain* job, lpk_key a, lpk_key b) {
  return lpk_ordinal_of(job, a) < lpk_ordinal_of(job, b);
}

#endif

// Where the segment that has `position` begins and ends. An item in none is its own.
LPK_INLINE ulong2 lpk_segment_at(const lpk_chain* job, ulong position) {
#if LPK_HAS_OFFSETS
  const ulong later = lpk_find_offset(&job->offsets, 0, job->segments + 1, position + 1);
  if (later == 0 || later > job->segments) return (ulong2)(position, position + 1);
  return (ulong2)(lpk_offset_of(&job->offsets, later - 1), lpk_offset_of(&job->offsets, later));
#else
  const ulong begin = position < job->length ? 0 : position - position % job->length;
  return (ulong2)(begin, min(begin + job->length, job->launch.whole));
#endif
}

// The same for its part of `width` items, a power of two.
LPK_INLINE ulong2 lpk_part_at(const lpk_chain* job, ulong position, ulong width) {
  const ulong2 segment = lpk_segment_at(job, position);
  const ulong begin = segment.x + ((position - segment.x) & -width);
  return (ulong2)(begin, min(begin + width, segment.y));
}

// The passes that run. One more than is needed only copies.
LPK_INLINE uint lpk_turns(const lpk_chain* job) {
  const uint needed = LPK_HAS_OFFSETS ? 1 + *job->merges : job->passes;
  return lpk_offsets_are_bad(job) ? 0 : needed + (job->overwrites & needed % 2);
}

#if LPK_PTX_SM
#define LPK_COMPARING _Pragma("unroll 8")
#else
#define LPK_COMPARING LPK_STRIDED
#endif

// How many go before item `own` of a run of `size`, among every `step`-th from `first` on.
LPK_INLINE uint lpk_count_earlier(const lpk_chain* job, global const lpk_key* keys, uint size,
                                  uint own, uint first, uint step) {
  const lpk_key item = keys[own];
  uint count = 0;
  const uint earlier = lpk_divide_up(sub_sat(own, first), step);
  keys += first;
  LPK_COMPARING for (uint k = 0; k < earlier; ++k, keys += step) count +=
      !lpk_precedes(job, item, *keys);
  const uint skipped = first + earlier * step == own;
  const uint later = lpk_divide_up(sub_sat(size, first), step) - earlier - skipped;
  keys += skipped * step;
  LPK_COMPARING for (uint k = 0; k < later; ++k, keys += step) count +=
      lpk_precedes(job, *keys, item);
  return count;
}

LPK_KERNEL void lpk_sort_runs(LPK_PARAMETERS(segmented_sort)) {
  local uint shared[2];
  LPK_JOB(segmented_sort, job);
  uint2 sum = 0;
  const uint turns = lpk_turns(&job);
  const lpk_columns from = lpk_unsorted(&job);
  const lpk_columns to = lpk_written_in(&job, 0, turns);
  const ulong whole = turns == 0 ? 0 : job.launch.whole;
  for (ulong first = get_group_id(0) * LPK_TILE; first < whole;
       first += get_num_groups(0) * LPK_TILE) {
    const ulong end = min(first + LPK_TILE, whole);
    LPK_STRIDED for (ulong position = first + get_local_id(0); position < end;
                     position += LPK_WORK_GROUP) {
      const ulong2 run = lpk_part_at(&job, position, job.run);
      const uint rank =
          lpk_count_earlier(&job, from.keys + run.x, run.y - run.x, position - run.x, 0, 1);
      lpk_move(&to, run.x + rank, &from, position);
      sum += lpk_hash(run.x + rank) - lpk_hash(position);
    }
  }
  lpk_add_to_audit(&job, shared, sum);
  lpk_end_checks(job.launch.bound);
}

#if !LPK_VECTOR && !LPK_HAS_OFFSETS
#include "sort/few.h"
#endif

// Writes the places from `position` on of the merge that has it, up to `limit`. Returns their end.
// It must start in the two runs where the places before ended, which `sum` is to show.
LPK_INLINE ulong lpk_merge_from(const lpk_chain* job, const lpk_columns* from,
                                const lpk_columns* to, ulong position, ulong limit, uint2* sum) {
  const ulong width = (ulong)job->run << (job->pass - 1);
  const ulong2 pair = lpk_part_at(job, position, 2 * width);
  const ulong middle = min(pair.x + width, pair.y);
  // The next item of the left run is at `left`, and that of the right at `across - left`.
  const ulong across = middle + position;
  ulong left = max(pair.x, sub_sat(across, pair.y));
  for (ulong most = min(position, middle); left < most;) {
    const ulong tried = left + (most - left) / 2;
    const bool waits = lpk_precedes(job, from->keys[across - tried - 1], from->keys[tried]);
    most = waits ? tried : most;
    left = waits ? left : tried + 1;
  }
  const ulong end = min(limit, pair.y);
  if (position != pair.x) *sum += lpk_hash(as_ulong(lpk_hash(position)) + left);
  for (ulong right = across - left; position < end; ++position) {
    const bool takes_right =
        left == middle ||
        (right != pair.y && lpk_precedes(job, from->keys[right], from->keys[left]));
    lpk_move(to, position, from, takes_right ? right : left);
    right += takes_right;
    left += !takes_right;
  }
  if (end != pair.y) *sum -= lpk_hash(as_ulong(lpk_hash(end)) + left);
  return end;
}

LPK_KERNEL void lpk_merge(LPK_PARAMETERS(segmented_sort)) {
  local uint shared[2];
  LPK_JOB(segmented_sort, job);
  uint2 sum = 0;
  const uint turns = lpk_turns(&job);
  const lpk_columns from = lpk_read_in(&job, job.pass, turns);
  const lpk_columns to = lpk_written_in(&job, job.pass, turns);
  const ulong whole = job.pass < turns && lpk_sound_passes(&job) == job.pass ? job.launch.whole : 0;
  const ulong share = LPK_ROWS * LPK_RUN;
  for (ulong first = get_global_id(0) * share; first < whole; first += get_global_size(0) * share) {
    const ulong end = min(first + share, whole);
    for (ulong position = first; position < end;)
      position = lpk_merge_from(&job, &from, &to, position, end, &sum);
  }
  lpk_add_to_audit(&job, shared, sum);
  lpk_end_checks(job.launch.bound);
}

#if LPK_COMPARES

// After the last pass; see audit.h.
LPK_KERNEL void lpk_keep_all(LPK_PARAMETERS(segmented_sort)) {
  LPK_JOB(segmented_sort, job);
  const uint sound = lpk_sound_passes(&job);
  const lpk_columns from = lpk_read_in(&job, sound, lpk_turns(&job));
  const lpk_columns to = lpk_output_or_spare(&job, true);
  const ulong whole = sound == job.pass ? 0 : job.launch.whole;
  LPK_STRIDED for (ulong k = get_global_id(0); k < whole; k += get_global_size(0))
      lpk_move(&to, k, &from, k);
}

#endif
