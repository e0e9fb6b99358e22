// Stable selection in one pass, on any subgroup back end.
//
// A work-group holds its tile in registers. Each subgroup has LPK_ROWS consecutive rows of it, and
// in a row each lane has a run of LPK_RUN items. The tile is counted first and its total posted at
// once, so that successors wait as little as possible. The kept items are then ranked and packed in
// local memory while the look-back settles, and leave it in whole cache lines.
#include "select/judge.h"
#include "select/source.h"
#include "select/store.h"
#include "tile/work_group.h"

#define LPK_ROW (LPK_LANES * LPK_RUN)
#define LPK_LINE_BYTES 128

// Sums `count` over the work-group, and in `before` over the earlier subgroups.
LPK_INLINE uint lpk_sum_subgroups(lp_subgroup sg, volatile local uint* board, uint count,
                                  uint* before) {
  count = lp_reduce_add(sg, count);
  if (lp_local_id(sg) == 0) board[lp_id(sg)] = count;
  barrier(CLK_LOCAL_MEM_FENCE);  // Every subgroup's count is written before any is read.
  uint sum = 0;
  LPK_UNROLL for (uint s = 0; s < LPK_SUBGROUPS; ++s) {
    if (s == lp_id(sg)) *before = sum;
    sum += board[s];
  }
  return sum;
}

LPK_INLINE uint lpk_recount(lp_subgroup sg, const lpk_job* job, volatile local uint* board,
                            uint tile) {
  uint count = 0;
  LPK_DONT_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint run = row * LPK_WORK_GROUP + lp_linear_id(sg);
    count += popcount(lpk_judge_at(job, tile * LPK_TILE + run * LPK_RUN));
  }
  uint before;
  return lpk_sum_subgroups(sg, board, count, &before);
}

#include "tile/look_back.h"

// Loads and judges this lane's runs, the first of which is at `position`.
LPK_INLINE void lpk_judge_rows(const lpk_job* job, uint position, bool whole, lpk_run* runs,
                               uint* kept) {
  uint counts[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    counts[row] = whole ? LPK_RUN : lpk_items_at(&job->launch, position + row * LPK_ROW, LPK_RUN);
    lpk_load_run(job, &runs[row], position + row * LPK_ROW, counts[row], whole);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    kept[row] = lpk_judge_run(job, &runs[row].keys, position + row * LPK_ROW, counts[row]);
    if (LPK_WRITES_BITS) lpk_store_bits(job, position + row * LPK_ROW, counts[row], kept[row]);
  }
}

// The rank of this lane's first kept item in a row, and moves `row_rank` on to the next row. One
// ballot for each binary digit of the lanes' counts does the work of one for each item of a run.
LPK_INLINE uint lpk_rank_run(lp_subgroup sg, uint kept, uint* row_rank) {
  const uint count = popcount(kept);
  uint rank = *row_rank;
  LPK_UNROLL for (uint digit = 1; digit <= LPK_RUN; digit *= 2) {
    const lp_mask lanes = lp_ballot(sg, count & digit);
    rank += digit * lp_ballot_exclusive_scan(sg, lanes);
    *row_rank += digit * lp_ballot_bit_count(sg, lanes);
  }
  return rank;
}

// Writes `place.count` packed items, from `packed[first]` on, so that each subgroup's stores start
// on a cache line.
LPK_INLINE void lpk_write_packed(const lpk_job* job, const lpk_tile* tile,
                                 local const lpk_value* packed, uint first,
                                 global lpk_output* output, lpk_place place) {
  output += place.at;
  const int skew = (uint)((size_t)output % LPK_LINE_BYTES) / sizeof(lpk_output);
  for (int j = (int)get_local_id(0) - skew; j < (int)place.count; j += LPK_WORK_GROUP) {
    if (j >= 0) output[j] = lpk_output_of(job, tile, packed, first + j);
  }
}

LPK_KERNEL void lpk_select(LPK_JOB_PARAMETERS) {
  LP_SUBGROUP(sg);
  local lpk_value packed[LPK_PACKS ? LPK_TILE + 1 : 1];  // The kept items, then the dropped.
  local lpk_key packed_keys[LPK_WRITES_KEYS ? LPK_TILE : 1];
  local lpk_window window;
  local uint board[LPK_SUBGROUPS];
  local uint drawn;
  LPK_JOB(job);

  const uint index = lpk_take_tile(&job.launch, &drawn);
  if (index >= job.launch.tiles) return;
  lpk_tile tile = {index * LPK_TILE, lpk_items_at(&job.launch, index * LPK_TILE, LPK_TILE)};
  const uint in_tile = lp_id(sg) * LPK_ROWS * LPK_ROW + lp_local_id(sg) * LPK_RUN;
  const bool leader = get_local_id(0) == 0;

  lpk_run runs[LPK_ROWS];
  uint kept[LPK_ROWS];
  if (tile.size == LPK_TILE && lpk_aligned(&job)) {
    lpk_judge_rows(&job, tile.first + in_tile, true, runs, kept);
  } else {
    lpk_judge_rows(&job, tile.first + in_tile, false, runs, kept);
  }

  uint count = 0;
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) count += popcount(kept[row]);
  uint row_rank;
  tile.kept = lpk_sum_subgroups(sg, board, count, &row_rank);
  if (leader) {
    lpk_post(&job.launch, index, LPK_OWN_TOTAL, tile.kept);
    lpk_close_packed(&tile, packed);
  }

#if LPK_PACKS
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint first = in_tile + row * LPK_ROW;
    uint rank = lpk_rank_run(sg, kept[row], &row_rank);
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      const lpk_value value = lpk_value_of(&runs[row], tile.first + first, k);
      const bool keep = kept[row] >> k & 1;
      if (LPK_WRITES_DROPPED) {
        packed[keep ? rank : tile.kept + first + k - rank] = value;
      } else if (keep) {
        packed[rank] = value;
        if (LPK_WRITES_KEYS) packed_keys[rank] = runs[row].keys.items[k];
      }
      rank += keep;
    }
  }
#endif

  // Its barrier also completes `packed`.
  tile.rank = lpk_look_back(sg, &job, &window, board, index).total;
  if (leader) {
    lpk_post(&job.launch, index, LPK_RUNNING_TOTAL, tile.rank + tile.kept);
    lpk_record_tile(&job, &tile, packed);
  }

#if LPK_PACKS
  const lpk_place place = lpk_place_kept(&job, &tile);
  lpk_write_packed(&job, &tile, packed, 0, job.kept, place);
  for (uint j = get_local_id(0); LPK_WRITES_KEYS && j < place.count; j += LPK_WORK_GROUP) {
    job.kept_keys[place.at + j] = packed_keys[j];
  }
  if (LPK_WRITES_DROPPED) {
    lpk_write_packed(&job, &tile, packed, tile.kept, job.dropped, lpk_place_dropped(&job, &tile));
  }
#endif
}
