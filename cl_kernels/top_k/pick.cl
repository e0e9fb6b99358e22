// Picks the k lowest candidates of each row in one level, and writes them in the order of their
// indices; see job.h.
//
// One work-group does all that for a row. A row with many candidates is shared out in ranges, and
// then each digit takes a launch to count and one to choose. Between those, `progress` has two
// words for each row, its search, and then two for each range: its candidates that are below the
// k-th, and equal to it, as far as the digits go.
#include "top_k/search.h"
#if !LPK_VECTOR
#include "group/rank.h"
#endif

// Writes a candidate that is not above the k-th, if it is picked. `before` is how many before it
// are below the k-th, and equal to it.
LPK_INLINE void lpk_write_pick(const lpk_top_k_job* job, const lpk_range* range,
                               const lpk_search* kth, uint candidate, bool is_equal,
                               ulong2 before) {
  const lpk_row* row = &range->row;
  const bool only_last = job->only_last && job->level == 0;
  if (is_equal & before.y >= kth->wanted) return;
  if (only_last & !(is_equal & before.y + 1 == kth->wanted & row->size >= job->k)) return;
  const ulong index = lpk_index_of(range, candidate);
  const ulong at =
      only_last ? row->number : row->number * job->k + before.x + min(before.y, kth->wanted);
  if (job->level != 0) {
    job->picked[at] = index;
  } else {
    lpk_write_item(job, row, at, index);
  }
}

#if LPK_VECTOR

LPK_INLINE void lpk_write_picks(const lpk_top_k_job* job, const lpk_range* range,
                                const lpk_search* kth, ulong2 before) {
  const lpk_ordinal least = job->only_last && job->level == 0 ? kth->ordinal : 0;
  for (uint first = 0; first < range->count; first += LPK_FAN) {
    lpk_ordinal fan[LPK_FAN];
    for (uint left = lpk_load_fan(job, range, first, least, kth->ordinal - least, fan); left != 0;
         left &= left - 1) {
      const uint k = lpk_first_flag(left);
      lpk_write_pick(job, range, kth, first + k, fan[k] == kth->ordinal, before);
      before += (ulong2)(fan[k] != kth->ordinal, fan[k] == kth->ordinal);
    }
  }
}

#else

// The whole work-group calls this. Each subgroup has a stretch of the range, which it counts and
// then ranks.
LPK_INLINE void lpk_write_picks(lp_subgroup sg, LPK_SHARED uint* subgroup_totals,
                                const lpk_top_k_job* job, const lpk_range* range,
                                const lpk_search* kth, ulong2 before) {
  const uint batches = lpk_divide_up(range->count, LPK_BATCH * LPK_WORK_GROUP);
  const uint own = lp_id(sg) * batches * LPK_BATCH * LPK_LANES + lp_local_id(sg);
  uint2 counts = 0;
  LPK_STRIDED for (uint b = 0; b < batches; ++b) {
    lpk_ordinal batch[LPK_BATCH];
    lpk_load_batch(job, range, own + b * LPK_BATCH * LPK_LANES, LPK_LANES, batch);
    // Repeats of the last candidate do no harm, since nothing comes after them.
    LPK_UNROLL for (uint k = 0; k < LPK_BATCH; ++k) counts +=
        (uint2)(batch[k] < kth->ordinal, batch[k] == kth->ordinal);
  }
  uint below;
  uint equal;
  lpk_sum_subgroups(sg, subgroup_totals, counts.x, &below);
  lpk_sum_subgroups(sg, subgroup_totals + LPK_SUBGROUPS, counts.y, &equal);

  LPK_DONT_UNROLL for (uint b = 0; b < batches; ++b) {
    lpk_ordinal batch[LPK_BATCH];
    lpk_load_batch(job, range, own + b * LPK_BATCH * LPK_LANES, LPK_LANES, batch);
    LPK_UNROLL for (uint k = 0; k < LPK_BATCH; ++k) {
      const uint candidate = own + (b * LPK_BATCH + k) * LPK_LANES;
      const lp_mask belows = lp_ballot(sg, batch[k] < kth->ordinal);
      const lp_mask equals = lp_ballot(sg, batch[k] == kth->ordinal);
      const ulong2 own_before = before + (ulong2)(below + lp_ballot_exclusive_scan(sg, belows),
                                                  equal + lp_ballot_exclusive_scan(sg, equals));
      if (candidate < range->count & batch[k] <= kth->ordinal)
        lpk_write_pick(job, range, kth, candidate, batch[k] == kth->ordinal, own_before);
      below += lp_ballot_bit_count(sg, belows);
      equal += lp_ballot_bit_count(sg, equals);
    }
  }
}

#endif

// The search of a row that is shared out, before the launch's digit. That is ~0 after the last.
LPK_INLINE lpk_search lpk_search_so_far(const lpk_top_k_job* job, const lpk_row* row,
                                        global const ulong* progress) {
  lpk_search search = {0, min(job->k, row->size)};
  if (job->digit != LPK_DIGITS - 1) {
    search.ordinal = progress[0];
    search.wanted = progress[1];
  }
  return search;
}

LPK_INLINE global ulong* lpk_progress_of(const lpk_top_k_job* job, const lpk_row* row) {
  return job->progress + row->number * 2 * (job->ranges + 1);
}

// With one range it counts and chooses every digit, and writes. With more, it counts the launch's
// digit or else writes.
LPK_KERNEL void lpk_pick(LPK_PARAMETERS(top_k)) {
#if !LPK_VECTOR
  LP_SUBGROUP(sg);
  local uint subgroup_totals[2 * LPK_SUBGROUPS];
#endif
  local lpk_tally tally;
  LPK_OPEN_JOB(top_k);
  const lpk_row row = lpk_row_at(&job, get_group_id(0) / job.ranges);
  const uint number = get_group_id(0) % job.ranges;
  lpk_range range = lpk_range_of(&job, &row, number);
  const bool alone = job.ranges == 1;
  global const ulong* progress = lpk_progress_of(&job, &row);
  lpk_search search = lpk_search_so_far(&job, &row, progress);

  LPK_DONT_UNROLL for (uint digit = job.digit; digit < LPK_DIGITS; --digit) {
    lpk_count_digit(&job, &range, &search, digit, &tally);
    LPK_STRIDED for (uint bin = get_local_id(0); bin < LPK_BINS; bin += LPK_WORK_GROUP) {
      tally.totals[bin] = tally.counts[bin];
      if (!alone) job.counts[get_group_id(0) * LPK_BINS + bin] = tally.counts[bin];
    }
    lpk_choose_digit(&search, digit, &tally);
    if (!alone) break;
  }

  const bool writes = alone || job.digit >= LPK_DIGITS;
  ulong2 before = 0;
  for (uint earlier = 0; writes && earlier < number; ++earlier)
    before += vload2(earlier + 1, progress);
  if (writes) lpk_count_picks(&job);
  if (!writes) range.count = 0;
#if LPK_VECTOR
  lpk_write_picks(&job, &range, &search, before);
#else
  lpk_write_picks(sg, subgroup_totals, &job, &range, &search, before);
#endif
  lpk_end_checks(job.launch.bound);
}

// A work-group for each row, after lpk_pick has counted the digit in every range.
LPK_KERNEL void lpk_choose(LPK_PARAMETERS(top_k)) {
  local lpk_tally tally;
  LPK_OPEN_JOB(top_k);
  const lpk_row row = lpk_row_at(&job, get_group_id(0));
  global ulong* progress = lpk_progress_of(&job, &row);
  global const uint* counts = job.counts + row.number * job.ranges * LPK_BINS;
  lpk_search search = lpk_search_so_far(&job, &row, progress);
  LPK_STRIDED for (uint bin = get_local_id(0); bin < LPK_BINS; bin += LPK_WORK_GROUP) {
    ulong total = 0;
    LPK_STRIDED for (size_t range = 0; range < job.ranges; ++range) total +=
        counts[range * LPK_BINS + bin];
    tally.totals[bin] = total;
  }
  const uint chosen = lpk_choose_digit(&search, job.digit, &tally);

  LPK_STRIDED for (size_t range = get_local_id(0); range < job.ranges; range += LPK_WORK_GROUP) {
    ulong below = job.digit == LPK_DIGITS - 1 ? 0 : progress[2 * range + 2];
    for (uint bin = 0; bin < chosen; ++bin) below += counts[range * LPK_BINS + bin];
    vstore2((ulong2)(below, counts[range * LPK_BINS + chosen]), range + 1, progress);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);  // All have read the search before it is written.
  if (get_local_id(0) == 0) vstore2((ulong2)(search.ordinal, search.wanted), 0, progress);
}
