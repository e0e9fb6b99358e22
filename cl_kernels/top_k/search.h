// Finding the k-th lowest of a row's candidates, a digit at a time from the highest. The candidates
// are the entries under what the level above picked, in the order of their indices.
#pragma once

#include "top_k/job.h"
#if LPK_VECTOR
#include "cpu/worker.h"
#endif

#define LPK_DIGITS ((uint)sizeof(lpk_measure))
#define LPK_BLOCK_BINS 16
// Entries that a lane loads before it waits for one.
#define LPK_BATCH (LPK_PTX_SM || LPK_WORK_GROUP >= 512 ? 8 : 2)

// What is known of the k-th: its digits so far, and how many with those digits are still wanted.
typedef struct {
  lpk_ordinal ordinal;
  ulong wanted;
} lpk_search;

typedef struct {
  uint counts[LPK_BINS];
  ulong totals[LPK_BINS];
  ulong blocks[LPK_BINS / LPK_BLOCK_BINS];
} lpk_tally;

LPK_INLINE ulong lpk_candidate_count(const lpk_top_k_job* job, const lpk_row* row) {
  if (!job->parents || row->size == 0) return row->size;
  const ulong last = min(job->k, lpk_entries_for(row->size, 1)) - 1;
  return last * LPK_FAN +
         min(row->size - job->parents[row->number * job->k + last] * LPK_FAN, (ulong)LPK_FAN);
}

// The candidates that one work-group has.
typedef struct {
  lpk_row row;
  global const ulong* parents;  // From its first on. Null at the top, where it has the entries
  ulong first;                  // from this one on.
  uint count;
} lpk_range;

// Range number `number` of a row.
LPK_INLINE lpk_range lpk_range_of(const lpk_top_k_job* job, const lpk_row* row, uint number) {
  const ulong count = lpk_candidate_count(job, row);
  const ulong each = (count / job->ranges / LPK_FAN + 1) * LPK_FAN;
  const ulong first = number * each;
  const lpk_range range = {*row,
                           job->parents ? job->parents + row->number * job->k + first / LPK_FAN : 0,
                           first, min(sub_sat(count, first), each)};
  return range;
}

// The index in the row of a candidate.
LPK_INLINE ulong lpk_index_of(const lpk_range* range, uint candidate) {
  if (!range->parents) return range->first + candidate;
  return range->parents[candidate / LPK_FAN] * LPK_FAN + candidate % LPK_FAN;
}

#if LPK_VECTOR

// Loads the candidates from `first` on that lie under one entry above. Returns a bit for each that
// is at most `spread` above `least`.
LPK_INLINE uint lpk_load_fan(const lpk_top_k_job* job, const lpk_range* range, uint first,
                             lpk_ordinal least, lpk_ordinal spread, lpk_ordinal* fan) {
  const ulong position = range->row.first + lpk_index_of(range, first);
  const uint count = range->count - first;
  if (job->level == 0 && count >= LPK_FAN) {
    LPK_PREFETCH(&job->keys, position, LPK_FAN, LPK_AHEAD);
    LPK_WIDE_VECTORS LPK_DONT_UNROLL for (size_t k = 0; k < LPK_FAN; ++k) fan[k] =
        lpk_entry_at(job, true, position + k);
  } else {
    LPK_SCALAR for (size_t k = 0; k < LPK_FAN; ++k) fan[k] =
        k < count ? lpk_entry_at(job, job->level == 0, position + k) : 0;
  }
  uint within = 0;
  LPK_WIDE_VECTORS LPK_DONT_UNROLL for (uint k = 0; k < LPK_FAN; ++k) within |=
      (uint)(fan[k] - least <= spread) << k;
  return within & lpk_first_bits(count);
}

LPK_INLINE void lpk_tally_range(const lpk_top_k_job* job, const lpk_range* range,
                                const lpk_search* search, uint digit, LPK_SHARED lpk_tally* tally) {
  local uint* counts = (local uint*)tally->counts;
  const uint shift = LPK_DIGIT_BITS * digit;
  for (uint first = 0; first < range->count; first += LPK_FAN) {
    lpk_ordinal fan[LPK_FAN];
    uint left =
        lpk_load_fan(job, range, first, search->ordinal, ((lpk_ordinal)LPK_BINS << shift) - 1, fan);
    // Neighbours often share their top digits, and would each wait for the last one's store.
    lpk_ordinal differing = 0;
    for (size_t k = 0; k < LPK_FAN; ++k) differing |= fan[k] ^ fan[0];
    if (differing >> shift == 0) {
      counts[lpk_digit_of(fan[0], digit)] += popcount(left);
      continue;
    }
    for (; left != 0; left &= left - 1) ++counts[lpk_digit_of(fan[lpk_first_flag(left)], digit)];
  }
}

#else

// Loads every `step`-th candidate from `first` on. Those past the last, which exists, repeat it.
LPK_INLINE void lpk_load_batch(const lpk_top_k_job* job, const lpk_range* range, uint first,
                               uint step, lpk_ordinal* batch) {
  ulong positions[LPK_BATCH];
  LPK_UNROLL for (uint k = 0; k < LPK_BATCH; ++k) {
    const uint candidate = first + k * step < range->count ? first + k * step : range->count - 1;
    positions[k] = range->row.first + lpk_index_of(range, candidate);
  }
  if (job->level == 0) {
    LPK_UNROLL for (uint k = 0; k < LPK_BATCH; ++k) batch[k] =
        lpk_entry_at(job, true, positions[k]);
  } else {
    LPK_UNROLL for (uint k = 0; k < LPK_BATCH; ++k) batch[k] =
        lpk_entry_at(job, false, positions[k]);
  }
}

LPK_INLINE void lpk_tally_range(const lpk_top_k_job* job, const lpk_range* range,
                                const lpk_search* search, uint digit, LPK_SHARED lpk_tally* tally) {
  LPK_STRIDED for (uint first = get_local_id(0); first < range->count;
                   first += LPK_BATCH * LPK_WORK_GROUP) {
    lpk_ordinal batch[LPK_BATCH];
    lpk_load_batch(job, range, first, LPK_WORK_GROUP, batch);
    LPK_UNROLL for (uint k = 0; k < LPK_BATCH; ++k) {
      const lpk_ordinal bin = (batch[k] ^ search->ordinal) >> LPK_DIGIT_BITS * digit;
      const bool counted = first + k * LPK_WORK_GROUP < range->count & bin < LPK_BINS;
      if (counted) atomic_inc(tally->counts + bin);
    }
  }
}

#endif

// The whole work-group calls the rest.

// Counts the candidates that have the search's digits so far, by the next.
LPK_INLINE void lpk_count_digit(const lpk_top_k_job* job, const lpk_range* range,
                                const lpk_search* search, uint digit, LPK_SHARED lpk_tally* tally) {
  LPK_STRIDED for (uint bin = get_local_id(0); bin < LPK_BINS; bin += LPK_WORK_GROUP)
      tally->counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The counts are cleared before any is used.
  lpk_tally_range(job, range, search, digit, tally);
  barrier(CLK_LOCAL_MEM_FENCE);  // Everything is counted before the counts are read.
}

// The first of LPK_BLOCK_BINS `counts` at which they reach what is `wanted`, less those before it.
LPK_INLINE uint lpk_reach(LPK_SHARED const ulong* counts, ulong* wanted) {
  uint reached = 0;
  ulong before = 0;
  ulong through = 0;
  for (uint k = 0; k < LPK_BLOCK_BINS - 1; ++k) {
    through += counts[k];
    reached += through < *wanted;
    before = through < *wanted ? through : before;
  }
  *wanted -= before;
  return reached;
}

// Takes the search a digit further by the row's `totals`, and returns its bin.
LPK_INLINE uint lpk_choose_digit(lpk_search* search, uint digit, LPK_SHARED lpk_tally* tally) {
  barrier(CLK_LOCAL_MEM_FENCE);  // The totals are written before any is read.
  LPK_STRIDED for (uint block = get_local_id(0); block < LPK_BINS / LPK_BLOCK_BINS;
                   block += LPK_WORK_GROUP) {
    ulong sum = 0;
    for (uint k = 0; k < LPK_BLOCK_BINS; ++k) sum += tally->totals[block * LPK_BLOCK_BINS + k];
    tally->blocks[block] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The same for the blocks.
  const uint first = lpk_reach(tally->blocks, &search->wanted) * LPK_BLOCK_BINS;
  const uint bin = first + lpk_reach(tally->totals + first, &search->wanted);
  search->ordinal |= (lpk_ordinal)bin << LPK_DIGIT_BITS * digit;
  return bin;
}
