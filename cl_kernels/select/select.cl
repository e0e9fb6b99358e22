// Stable selection in one pass, on any subgroup back end.
//
// A work-group holds its tile in registers. Each subgroup has LPK_ROWS consecutive rows of it, and
// in a row each lane has a run of LPK_RUN items. The tile is counted first and its aggregate
// published at once, so that successors wait as little as possible. The kept items are then ranked
// and packed in local memory while the look-back settles, and leave it in whole cache lines.
#define LPK_TOTAL_IS_COUNT
#include "group/rank.h"
#include "group/write.h"
#include "select/packed.h"
#include "select/store.h"
#include "tile/look_back.h"

#define LPK_ROW (LPK_LANES * LPK_RUN)

// Loads and flags this lane's runs, the first of which is at `position`.
LPK_INLINE void lpk_flag_rows(const lpk_select_job* job, size_t position, bool whole, lpk_run* runs,
                              uint* flags) {
  const uint left = lpk_items_at(&job->launch, position, LPK_TILE);
  uint counts[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    counts[row] = whole ? LPK_RUN : clamp((int)(left - row * LPK_ROW), 0, LPK_RUN);
    lpk_load_run(job, &runs[row], position + row * LPK_ROW, counts[row], whole);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const size_t first = position + row * LPK_ROW;
    const uint flagged =
        lpk_flag_run(&job->launch, &job->keys, &runs[row].keys, first, counts[row]);
    const uint kept = lpk_kept_of(job, flagged, first, counts[row]);
    if (LPK_WRITES_BITS) lpk_store_bits(job, first, counts[row], kept);
    lpk_add_flags(flags, row, kept);
  }
}

LPK_INLINE uint lpk_recount(const lpk_select_job* job, const lpk_group* group, uint tile) {
  uint count = 0;
  LPK_DONT_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint first = tile * LPK_TILE + (row * LPK_WORK_GROUP + lp_linear_id(group->sg)) * LPK_RUN;
    const uint flagged = lpk_flag_at(&job->launch, &job->keys, first, LPK_RUN);
    count += popcount(lpk_kept_of(job, flagged, first, LPK_RUN));
  }
  uint before;
  return lpk_sum_subgroups(group->sg, group->subgroup_totals, count, &before);
}

LPK_DECLARE_LOOK_BACK(lpk_select_job, lpk_just(0), lpk_recount)

LPK_INLINE void lpk_write_packed(const lpk_select_job* job, local const lpk_value* packed,
                                 local const uint* positions, global lpk_output* output,
                                 const lpk_place* place) {
  output += place->at;
  LPK_WRITE_LINES(output, place->count, j, lpk_output_of(job, packed, positions, j));
}

LPK_KERNEL void lpk_select(LPK_PARAMETERS(select)) {
  LP_SUBGROUP(sg);
  local lpk_value packed[LPK_PACKS ? LPK_TILE + 1 : 1];  // The kept items, then the dropped.
  local lpk_key packed_keys[LPK_WRITES_KEYS ? LPK_TILE : 1];
  local uint positions[LPK_NUMBERS_KEPT ? LPK_TILE : 1];
  local lpk_window window;
  local uint subgroup_totals[LPK_SUBGROUPS];
  local uint drawn;
  local uint claimed;
  LPK_OPEN_JOB(select);
  if (LPK_EXCUSES) lpk_cover(job.launch.bound, lpk_covered(&job, 0, job.launch.size));

  const uint index = lpk_take_tile(&job.launch, &drawn);
  if (index >= job.launch.tiles) return;
  lpk_tile tile = {index * LPK_TILE, lpk_items_at(&job.launch, index * LPK_TILE, LPK_TILE)};
  const uint in_tile = lp_id(sg) * LPK_ROWS * LPK_ROW + lp_local_id(sg) * LPK_RUN;
  const bool leader = get_local_id(0) == 0;

  lpk_run runs[LPK_ROWS];
  uint flags[LPK_FLAG_WORDS];
  LPK_UNROLL for (uint k = 0; k < LPK_FLAG_WORDS; ++k) flags[k] = 0;
  if (tile.size == LPK_TILE && lpk_aligned(&job)) {
    lpk_flag_rows(&job, tile.first + in_tile, true, runs, flags);
  } else {
    lpk_flag_rows(&job, tile.first + in_tile, false, runs, flags);
  }

  uint count = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_FLAG_WORDS; ++k) count += popcount(flags[k]);
  uint row_rank;
  tile.kept = lpk_sum_subgroups(sg, subgroup_totals, count, &row_rank);
#if LPK_UNORDERED
  const uint claim = leader ? lpk_claim(&job, tile.kept) : 0;
#else
  if (leader) {
    lpk_publish_loaded(&job.launch, index, LPK_AGGREGATE, tile.kept);
    lpk_close_packed(&tile, packed);
  }
#endif

#if LPK_PACKS
  lpk_hasten_publishing();
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint first = in_tile + row * LPK_ROW;
    const uint kept = lpk_flags_in(flags, row);
    const uint rank = lpk_rank_run(sg, kept, &row_rank);
    local lpk_value* next_kept = packed + rank;
    local lpk_key* next_key = packed_keys + rank;
    local uint* next_position = positions + rank;
    local lpk_value* next_dropped = packed + tile.kept + (first - rank);
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      const lpk_value value = lpk_value_of(&runs[row], tile.first + first, k);
      if (kept >> k & 1) {
        *next_kept++ = value;
        if (LPK_WRITES_KEYS) *next_key++ = runs[row].keys.items[k];
        if (LPK_NUMBERS_KEPT) *next_position++ = tile.first + first + k;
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
  const lpk_group group = {sg, &window, subgroup_totals};
  tile.rank = lpk_look_back(&job, &group, index).total;
  if (leader) {
    lpk_publish(&job.launch, index, LPK_INCLUSIVE_PREFIX, tile.rank + tile.kept);
    lpk_record_tile(&job, &tile, packed);
  }
#endif

#if LPK_PACKS
  const lpk_place place = lpk_place_kept(&job, &tile);
  lpk_write_packed(&job, packed, positions, job.kept, &place);
  LPK_STRIDED
  for (uint j = get_local_id(0); LPK_WRITES_KEYS && j < place.count; j += LPK_WORK_GROUP) {
    job.kept_keys[place.at + j] = packed_keys[j];
  }
  if (LPK_WRITES_DROPPED) {
    const lpk_place dropped_place = lpk_place_dropped(&job, &tile);
    lpk_write_packed(&job, packed + tile.kept, positions, job.dropped, &dropped_place);
  }
#endif
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
