// Reduction by key in one pass, on any subgroup back end: a rank and a scan in one kernel.
//
// A work-group holds its tile in registers, laid out as in select/select.cl. It scans the tile and
// publishes the aggregate. For each head, it then packs the key and the total of the segment before
// while the look-back settles. Only the first of those totals lacks anything from earlier tiles.
//
// The places past the last item count as heads. So no operator sees them, and the first of them
// ends the last segment.
#define LPK_TOTAL_HAS_HEADS
#include "by_key/job.h"
#include "group/rank.h"
#include "group/scan.h"
#include "group/segmented_rows.h"
#include "group/write.h"
#include "tile/look_back.h"
#include "tile/place.h"

#define LPK_ROW (LPK_LANES * LPK_RUN)

typedef struct {
  lpk_key_run keys;
  lpk_input_run input;
  lpk_accumulator items[LPK_RUN];
} lpk_run;

// Where this lane's first run starts in a tile.
LPK_INLINE uint lpk_first_run(lp_subgroup sg) {
  return lp_id(sg) * LPK_ROWS * LPK_ROW + lp_local_id(sg) * LPK_RUN;
}

LPK_INLINE void lpk_load_run(const lpk_by_key_job* job, lpk_run* run, size_t position, uint count,
                             bool whole) {
  lpk_read_keys(&job->keys, &run->keys, position, count, whole);
  lpk_read_input_run(&job->input, &run->input, position, count, whole);
}

// Lifts the items of a loaded run, and returns its heads.
LPK_INLINE uint lpk_open_run(const lpk_by_key_job* job, lpk_run* run, size_t position, uint count) {
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    run->items[k] = k < count ? lpk_lift(&job->launch, run->input.items[k], position + k)
                              : lpk_last_of(lpk_nothing().total);
  }
  const uint flagged = lpk_flag_run(&job->launch, &job->keys, &run->keys, position, count);
  return lpk_heads_of(job, flagged, position, count) |
         (lpk_first_bits(LPK_RUN) ^ lpk_first_bits(count));
}

// Loads and opens this lane's runs, the first of which is at `position`.
LPK_INLINE void lpk_load_rows(const lpk_by_key_job* job, size_t position, bool whole, lpk_run* runs,
                              uint* heads) {
  const uint left = lpk_items_at(&job->launch, position, LPK_TILE);
  uint counts[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    counts[row] = whole ? LPK_RUN : clamp((int)(left - row * LPK_ROW), 0, LPK_RUN);
    lpk_load_run(job, &runs[row], position + row * LPK_ROW, counts[row], whole);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_add_flags(heads, row, lpk_open_run(job, &runs[row], position + row * LPK_ROW, counts[row]));
  }
}

// From each subgroup's `last` total and its lanes' `heads`, returns the tile's total, and sets
// `before` to that of the earlier subgroups.
LPK_INLINE lpk_total lpk_join_subgroups(const lpk_by_key_job* job, const lpk_group* group,
                                        lpk_accumulator last, uint heads, lpk_prefix* before) {
  const lpk_total aggregate = lpk_total_of(last, lp_reduce_add(group->sg, heads));
  if (lp_local_id(group->sg) == 0) group->subgroup_totals[lp_id(group->sg)] = aggregate;
  return lpk_scan_subgroups(group->sg, &job->launch, group->subgroup_totals, LPK_SUBGROUPS, before);
}

LPK_INLINE lpk_total lpk_recount(const lpk_by_key_job* job, const lpk_group* group, uint tile) {
  lpk_accumulator last = lpk_last_of(lpk_nothing().total);
  uint heads = 0;
  LPK_DONT_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint position = tile * LPK_TILE + lpk_first_run(group->sg) + row * LPK_ROW;
    lpk_run run;
    lpk_load_run(job, &run, position, LPK_RUN, false);
    const uint in_run = lpk_open_run(job, &run, position, LPK_RUN);
    lpk_scan_row(group->sg, &job->launch, run.items, in_run, row, &last);
    heads += popcount(in_run);
  }
  lpk_prefix before;
  return lpk_join_subgroups(job, group, last, heads, &before);
}

LPK_DECLARE_LOOK_BACK(lpk_by_key_job, lpk_segmented_seed(&job->launch), lpk_recount)

typedef struct {
  lpk_accumulator totals[LPK_TILE];
  lpk_key keys[LPK_WRITES_KEYS ? LPK_TILE : 1];
} lpk_packed;

// For each head in a scanned run, from `rank` on, packs its key and the total before it. `before`
// is that before the run, unless the run `opens` the tile.
LPK_INLINE void lpk_pack_run(const lpk_launch* launch, const lpk_run* run, uint heads,
                             lpk_accumulator before, bool opens, local lpk_packed* packed,
                             uint rank) {
  local lpk_accumulator* const first = packed->totals + rank;
  local lpk_accumulator* next_total = first;
  local lpk_key* next_key = packed->keys + rank;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    if (!(heads >> k & 1)) continue;
    *next_total++ = k == 0 ? before : run->items[k - 1];
    if (LPK_WRITES_KEYS) *next_key++ = run->keys.items[k];
  }
  if (heads != 0 & !(heads & 1) & !opens) *first = lpk_accumulate(launch, before, *first);
}

LPK_KERNEL void lpk_by_key(LPK_PARAMETERS(by_key)) {
  LP_SUBGROUP(sg);
  local lpk_packed packed;
  local lpk_window window;
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  local uint drawn;
  LPK_OPEN_JOB(by_key);
  const lpk_launch* launch = &job.launch;
  const lpk_group group = {sg, &window, subgroup_totals};
  const bool leader = lp_linear_id(sg) == 0;
  lpk_count_none(launch);

  const uint tile = lpk_take_tile(launch, &drawn);
  const uint count = lpk_items_at(launch, tile * LPK_TILE, LPK_TILE);
  if (count == 0) return;

  lpk_run runs[LPK_ROWS];
  uint heads[LPK_FLAG_WORDS];
  LPK_UNROLL for (uint k = 0; k < LPK_FLAG_WORDS; ++k) heads[k] = 0;
  if (count == LPK_TILE && lpk_is_aligned(&job)) {
    lpk_load_rows(&job, tile * LPK_TILE + lpk_first_run(sg), true, runs, heads);
  } else {
    lpk_load_rows(&job, tile * LPK_TILE + lpk_first_run(sg), false, runs, heads);
  }

  LPK_PREFETCH_TILE(launch, &job.keys, tile);
  LPK_PREFETCH_TILE(launch, &job.input, tile);
  lpk_accumulator last = lpk_last_of(lpk_nothing().total);
  lpk_accumulator before_runs[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    before_runs[row] =
        lpk_scan_row(sg, launch, runs[row].items, lpk_flags_in(heads, row), row, &last);
  }
  uint own_heads = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_FLAG_WORDS; ++k) own_heads += popcount(heads[k]);
  lpk_prefix earlier;
  const lpk_total aggregate = lpk_join_subgroups(&job, &group, last, own_heads, &earlier);
  if (leader) lpk_publish(launch, tile, LPK_AGGREGATE, aggregate);

  lpk_hasten_publishing();
  uint row_rank = earlier.total.heads;
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint in_run = lpk_flags_in(heads, row);
    const uint rank = lpk_rank_run(sg, in_run, &row_rank);
    const bool opens = row == 0 && lp_local_id(sg) == 0;
    lpk_accumulator total = opens ? lpk_last_of(earlier.total) : before_runs[row];
    if (rank == earlier.total.heads & earlier.present & !opens)
      total = lpk_accumulate(launch, lpk_last_of(earlier.total), total);
    lpk_pack_run(launch, &runs[row], in_run, total, opens & !earlier.present, &packed, rank);
  }

  // Its barrier also completes the packing.
  const lpk_total before = lpk_look_back(&job, &group, tile).total;
  const ulong rank = lpk_heads_earlier(launch) + before.heads;
  const uint real_heads = aggregate.heads - (LPK_TILE - count);
  const uint ends = real_heads + (count != LPK_TILE);
  if (leader) {
    const lpk_total inclusive = lpk_combine(launch, before, aggregate);
    lpk_publish(launch, tile, LPK_INCLUSIVE_PREFIX, inclusive);
    lpk_write_carry(launch, tile, inclusive);
    if (lpk_ends_call(launch, tile)) *(global ulong*)launch->result = rank + real_heads;
    if (lpk_ends_call(launch, tile) && ends == real_heads)
      lpk_write_total(&job, rank + real_heads - 1, lpk_last_of(inclusive));
    if (ends != 0) {
      const lpk_accumulator lead = lpk_last_of(before);
      lpk_write_total(&job, rank - 1,
                      heads[0] & 1 ? lead : lpk_accumulate(launch, lead, packed.totals[0]));
    }
  }

  const lpk_place rest = lpk_fit(rank, sub_sat(ends, 1u), job.capacity);
  global lpk_output* output = job.output + rest.at;
  LPK_WRITE_LINES(output, rest.count, j, LPK_FINISH(&job, packed.totals[j + 1]));
  if (LPK_WRITES_KEYS) {
    const lpk_place place = lpk_fit(rank, real_heads, job.capacity);
    global lpk_key* first_keys = job.first_keys + place.at;
    LPK_WRITE_LINES(first_keys, place.count, j, packed.keys[j]);
  }
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
