// Scans and reductions by key in one pass on a CPU. A tile's heads are flagged first, so that only
// its last segment is folded before it publishes its state.
#define LPK_FOR_A_CPU
#define LPK_TOTAL_HAS_HEADS
#include "by_key/job.h"
#include "cpu/flags.h"
#include "cpu/pack.h"
#include "cpu/segmented_scan.h"
#include "tile/look_back.h"
#include "tile/place.h"

// From this mean length on, segments are folded one by one.
#define LPK_LONG_SEGMENT 512

// What is known of a tile's heads so far.
typedef struct {
  uint count;
  uint last_run;   // The position of the last run that has any,
  uint last_mask;  // and their bits.
} lpk_heads;

// Takes in the `count` items from `first` on and, unless it `recounts`, sets their runs' `masks`.
LPK_INLINE void lpk_flag_heads(const lpk_by_key_job* job, uint first, uint count, bool recounts,
                               local uint* masks, lpk_heads* heads) {
  lpk_flags flags;
  lpk_flag_block(&job->launch, &job->keys, first, count, &flags);
  for (uint at = 0; at < count; at += LPK_RUN) {
    const uint in_run = count - at < LPK_RUN ? count - at : LPK_RUN;
    const uint flagged = lpk_ballot_run(&job->keys, &flags, first, at, in_run);
    const uint mask = lpk_heads_of(job, flagged, (size_t)first + at, in_run);
    if (!recounts) masks[(first % LPK_TILE + at) / LPK_RUN] = mask;
    heads->count += lpk_popcount(mask);
    heads->last_run = mask != 0 ? first + at : heads->last_run;
    heads->last_mask = mask != 0 ? mask : heads->last_mask;
  }
}

// Returns the tile's aggregate.
LPK_INLINE lpk_total lpk_flag_tile(const lpk_by_key_job* job, uint tile, bool recounts,
                                   local uint* masks) {
  uint first = tile * LPK_TILE;
  const uint end = first + lpk_items_at(&job->launch, first, LPK_TILE);
  lpk_heads heads = {0, first, 1};
  for (; first + LPK_BLOCK <= end; first += LPK_BLOCK) {
    lpk_flag_heads(job, first, LPK_BLOCK, recounts, masks, &heads);
  }
  if (!recounts && first < end) lpk_flag_heads(job, first, end - first, false, masks, &heads);
  return lpk_total_from(&job->launch, &job->input, tile, heads.last_run + 31 - clz(heads.last_mask),
                        heads.count);
}

LPK_INLINE lpk_total lpk_recount(const lpk_by_key_job* job, const lpk_group* group, uint tile) {
  return lpk_flag_tile(job, tile, true, 0);
}

LPK_DECLARE_LOOK_BACK(lpk_by_key_job, lpk_segmented_seed(&job->launch), lpk_recount)

LPK_DECLARE_PACK(key, lpk_key)
LPK_DECLARE_PACK(total, lpk_accumulator)

typedef struct {
  uint masks[LPK_ROWS];
  lpk_output outputs[LPK_TILE];
  lpk_accumulator totals[LPK_REDUCES ? LPK_TILE + LPK_PACK_SLACK : 1];
  lpk_key keys[LPK_WRITES_KEYS ? LPK_TILE + LPK_PACK_SLACK : 1];
} lpk_stage;

// Packs each head's key and the total of the segment before it, after the `heads` so far.
LPK_INLINE void lpk_pack_run(const lpk_by_key_job* job, local lpk_stage* stage, size_t position,
                             uint count, lpk_accumulator* running, uint* heads) {
  const uint mask = stage->masks[position % LPK_TILE / LPK_RUN];
  lpk_accumulator totals[LPK_RUN];
  lpk_scan_run(&job->launch, &job->input, position, count, mask, true, running, totals);
  lpk_pack_total(stage->totals + *heads, totals, mask);
  if (LPK_WRITES_KEYS) {
    lpk_key_run keys;
    lpk_read_keys(&job->keys, &keys, position, count, count == LPK_RUN);
    lpk_pack_key(stage->keys + *heads, keys.items, mask);
    // The keys of the tile that this worker will probably take next.
    LPK_PREFETCH(&job->keys, position + get_num_groups(0) * LPK_TILE, LPK_RUN, 0);
  }
  *heads += lpk_popcount(mask);
}

// The same for a tile of long segments, each of which is folded in one go.
LPK_INLINE void lpk_pack_long_segments(const lpk_by_key_job* job, local lpk_stage* stage,
                                       size_t first, uint heads, lpk_accumulator before) {
  size_t from = first, row = 0;
  for (uint k = 0, mask = stage->masks[0]; k < heads; ++k, mask &= mask - 1) {
    while (mask == 0) mask = stage->masks[++row];
    const size_t head = first + row * LPK_RUN + lpk_first_flag(mask);
    if (head != from) {
      const lpk_accumulator own = lpk_fold_range(&job->launch, &job->input, from, head - from);
      before = k == 0 ? lpk_accumulate(&job->launch, before, own) : own;
    }
    stage->totals[k] = before;
    if (LPK_WRITES_KEYS) stage->keys[k] = lpk_key_at(&job->keys, head);
    from = head;
  }
}

// `last` is the total of the tile's last segment so far.
LPK_INLINE void lpk_write_segments(const lpk_by_key_job* job, local lpk_stage* stage, uint tile,
                                   lpk_total before, uint heads, lpk_accumulator last) {
  size_t first = tile * LPK_TILE;
  const size_t end = first + lpk_items_at(&job->launch, first, LPK_TILE);
  lpk_accumulator running = lpk_last_of(before);
  if (heads * LPK_LONG_SEGMENT <= end - first) {
    lpk_pack_long_segments(job, stage, first, heads, running);
  } else {
    uint packed = 0;
    for (; first + LPK_RUN <= end; first += LPK_RUN)
      lpk_pack_run(job, stage, first, LPK_RUN, &running, &packed);
    if (first < end) lpk_pack_run(job, stage, first, end % LPK_RUN, &running, &packed);
  }

  const ulong rank = lpk_heads_earlier(&job->launch) + before.heads;
  if (LPK_WRITES_KEYS) {
    const lpk_place place = lpk_fit(rank, heads, job->capacity);
    lpk_stream(job->first_keys + place.at, stage->keys, place.count * sizeof(lpk_key));
  }
  const uint unpreceded = rank == 0;
  const lpk_place place = lpk_fit(rank + unpreceded - 1, heads - unpreceded, job->capacity);
  for (size_t k = 0; k < place.count; ++k) {
    stage->outputs[k] = LPK_FINISH(job, stage->totals[k + unpreceded]);
  }
  lpk_stream(job->output + place.at, stage->outputs, place.count * sizeof(lpk_output));
  if (!lpk_ends_call(&job->launch, tile)) return;
  *(global ulong*)job->launch.result = rank + heads;
  lpk_write_total(job, rank + heads - 1, last);
}

LPK_KERNEL void lpk_by_key(LPK_PARAMETERS(by_key)) {
  local lpk_stage stage;
  LPK_OPEN_JOB(by_key);
  lpk_count_none(&job.launch);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint size = lpk_items_at(&job.launch, first, LPK_TILE);
    if (size == 0) continue;
    const lpk_total aggregate = lpk_flag_tile(&job, tile, false, stage.masks);
    lpk_prefix inclusive;
    const lpk_total before =
        lpk_link_tile(&job, 0, tile, aggregate, !LPK_REDUCES && aggregate.heads != 0, &inclusive)
            .total;
    lpk_write_carry(&job.launch, tile, inclusive.total);
    if (LPK_REDUCES) {
      lpk_write_segments(&job, &stage, tile, before, aggregate.heads, lpk_last_of(inclusive.total));
    } else {
      const lpk_scan_output output = LPK_SCAN_OUTPUT_OF(job);
      lpk_write_scan(&job.launch, &job.input, &output, stage.masks, stage.outputs, first, 0, size,
                     lpk_last_of(before));
    }
  }
  lpk_end_streaming();
  lpk_end_checks(job.launch.bound);
}
