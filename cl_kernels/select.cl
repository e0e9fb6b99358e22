// Stable selection in one pass, on any subgroup back end.
//
// A work-group holds its tile in registers. Each subgroup has LPK_ROWS consecutive rows of it, and
// in a row each lane has a run of LPK_RUN items. The tile is counted first and its total posted at
// once, so that successors wait as little as possible. The kept items are then ranked and packed in
// local memory while the look-back settles, and leave it in whole cache lines.
#include "select/judge.h"
#include "select/look_back.h"
#include "select/source.h"
#include "select/store.h"

#define LPK_ROW (LPK_LANES * LPK_RUN)
#define LPK_LINE_BYTES 128

// The verdicts on a lane's runs, packed so that they take few registers.
#define LPK_VERDICT_WORDS ((LPK_ROWS * LPK_RUN + 31) / 32)

LPK_INLINE uint lpk_verdicts_in(const uint* verdicts, uint row) {
  return verdicts[row * LPK_RUN / 32] >> row * LPK_RUN % 32 & lpk_first_bits(LPK_RUN);
}

// Loads and judges this lane's runs, the first of which is at `position`.
LPK_INLINE void lpk_judge_rows(const lpk_job* job, size_t position, bool whole, lpk_run* runs,
                               uint* verdicts) {
  const uint left = lpk_items_at(&job->launch, position, LPK_TILE);
  uint counts[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    counts[row] = whole ? LPK_RUN : clamp((int)(left - row * LPK_ROW), 0, LPK_RUN);
    lpk_load_run(job, &runs[row], position + row * LPK_ROW, counts[row], whole);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint kept = lpk_judge_run(job, &runs[row].keys, position + row * LPK_ROW, counts[row]);
    if (LPK_WRITES_BITS) lpk_store_bits(job, position + row * LPK_ROW, counts[row], kept);
    verdicts[row * LPK_RUN / 32] |= kept << row * LPK_RUN % 32;
  }
}

// The rank of this lane's first kept item in a row, and moves `row_rank` on to the next row. One
// ballot for each binary digit of the lanes' counts does the work of one for each item of a run.
LPK_INLINE uint lpk_rank_run(lp_subgroup sg, uint kept, uint* row_rank) {
  const uint count = popcount(kept);
  uint rank = *row_rank;
#ifdef LPK_RANK_BY_SCAN  // The usual way, which `lanepack tune --offline` counts for comparison.
  const uint through = lp_scan_inclusive_add(sg, count);
  rank += through - count;
  *row_rank += lp_broadcast(sg, through, LPK_LANES - 1);
#else
  LPK_UNROLL for (uint digit = 1; digit <= LPK_RUN; digit *= 2) {
    const lp_mask lanes = lp_ballot(sg, count & digit);
    rank += digit * lp_ballot_exclusive_scan(sg, lanes);
    *row_rank += digit * lp_ballot_bit_count(sg, lanes);
  }
#endif
  return rank;
}

// Writes `place->count` packed items so that each subgroup's stores start
// on a cache line.
LPK_INLINE void lpk_write_packed(const lpk_job* job, local const lpk_value* packed,
                                 global lpk_output* output, const lpk_place* place) {
  output += place->at;
  const uint skew = (uint)((size_t)output % LPK_LINE_BYTES) / sizeof(lpk_output) % LPK_WORK_GROUP;
  const uint head = (uint)get_local_id(0) - skew;  // Wraps in the lanes that the first line lacks.
  if (head < place->count) output[head] = lpk_output_of(job, packed + head);
  int j = head + LPK_WORK_GROUP;
  LPK_STRIDED for (output += j; j < (int)place->count;
                   j += LPK_WORK_GROUP, output += LPK_WORK_GROUP) {
    *output = lpk_output_of(job, packed + j);
  }
}

LP_KERNEL void lpk_select(LPK_JOB_PARAMETERS) {
  LP_SUBGROUP(sg);
  local lpk_value packed[LPK_PACKS ? LPK_TILE + 1 : 1];  // The kept items, then the dropped.
  local lpk_key packed_keys[LPK_WRITES_KEYS ? LPK_TILE : 1];
  local lpk_window window;
  local uint board[LPK_SUBGROUPS];
  local uint drawn;
  local uint claimed;
  LPK_JOB(job);

  const uint index = lpk_take_tile(&job.launch, &drawn);
  if (index >= job.launch.tiles) return;
  lpk_tile tile = {index * LPK_TILE, lpk_items_at(&job.launch, index * LPK_TILE, LPK_TILE)};
  const uint in_tile = lp_id(sg) * LPK_ROWS * LPK_ROW + lp_local_id(sg) * LPK_RUN;
  const bool leader = get_local_id(0) == 0;

  lpk_run runs[LPK_ROWS];
  uint verdicts[LPK_VERDICT_WORDS];
  LPK_UNROLL for (uint k = 0; k < LPK_VERDICT_WORDS; ++k) verdicts[k] = 0;
  if (tile.size == LPK_TILE && lpk_aligned(&job)) {
    lpk_judge_rows(&job, tile.first + in_tile, true, runs, verdicts);
  } else {
    lpk_judge_rows(&job, tile.first + in_tile, false, runs, verdicts);
  }

  uint count = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_VERDICT_WORDS; ++k) count += popcount(verdicts[k]);
  uint row_rank;
  tile.kept = lpk_sum_subgroups(sg, board, count, &row_rank);
#if LPK_UNORDERED
  const uint claim = leader ? lpk_claim(&job, tile.kept) : 0;
#else
  if (leader) {
    lpk_post(&job.launch, index, LPK_OWN_TOTAL, tile.kept);
    lpk_close_packed(&tile, packed);
  }
#endif

#if LPK_PACKS
  barrier(CLK_LOCAL_MEM_FENCE);  // No hazard: NVIDIA's assembler would move the post past the pack.
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint first = in_tile + row * LPK_ROW;
    const uint kept = lpk_verdicts_in(verdicts, row);
    const uint rank = lpk_rank_run(sg, kept, &row_rank);
    local lpk_value* next_kept = packed + rank;
    local lpk_key* next_key = packed_keys + rank;
    local lpk_value* next_dropped = packed + tile.kept + (first - rank);
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      const lpk_value value = lpk_value_of(&runs[row], tile.first + first, k);
      if (kept >> k & 1) {
        *next_kept++ = value;
        if (LPK_WRITES_KEYS) *next_key++ = runs[row].keys.items[k];
      } else if (LPK_WRITES_DROPPED) {
        *next_dropped++ = value;
      }
    }
  }
#endif

#if LPK_UNORDERED
  if (leader) claimed = claim;
  barrier(CLK_LOCAL_MEM_FENCE);  // The claim and `packed` are written before they are read.
  tile.rank = claimed;
#else
  // Its barrier also completes `packed`.
  tile.rank = lpk_look_back(sg, &job, &window, board, index);
  if (leader) {
    lpk_post(&job.launch, index, LPK_RUNNING_TOTAL, tile.rank + tile.kept);
    lpk_record_tile(&job, &tile, packed);
  }
#endif

#if LPK_PACKS
  const lpk_place place = lpk_place_kept(&job, &tile);
  lpk_write_packed(&job, packed, job.kept, &place);
  LPK_STRIDED
  for (uint j = get_local_id(0); LPK_WRITES_KEYS && j < place.count; j += LPK_WORK_GROUP) {
    job.kept_keys[place.at + j] = packed_keys[j];
  }
  if (LPK_WRITES_DROPPED) {
    const lpk_place dropped_place = lpk_place_dropped(&job, &tile);
    lpk_write_packed(&job, packed + tile.kept, job.dropped, &dropped_place);
  }
#endif
}

#include "select/expressions.h"
