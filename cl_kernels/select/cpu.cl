// Stable selection in one pass, with a run's LPK_RUN items as the lanes of a vector: the ballot is
// a move-mask and the pack is a permute. The hooks are those of select.cl.
#define LPK_FOR_A_CPU
#define LPK_TOTAL_IS_COUNT
#include "cpu/flags.h"
#include "cpu/pack.h"
#include "select/packed.h"
#include "select/store.h"
#include "tile/look_back.h"

#define LPK_PACKED_CAPACITY (LPK_TILE + LPK_PACK_SLACK)

// Only a whole tile has a successor to recount it.
LPK_INLINE uint lpk_recount(const lpk_select_job* job, const lpk_group* group, uint tile) {
  uint count = 0;
  lpk_flags flags;
  for (uint first = tile * LPK_TILE; first < (tile + 1) * LPK_TILE; first += LPK_RUN) {
    lpk_flag_block(&job->launch, &job->keys, first, LPK_RUN, &flags);
    const uint flagged = lpk_ballot_run(&job->keys, &flags, first, 0, LPK_RUN);
    count += lpk_popcount(lpk_kept_of(job, flagged, first, LPK_RUN));
  }
  return count;
}

LPK_DECLARE_LOOK_BACK(lpk_select_job, lpk_just(0), lpk_recount)

LPK_DECLARE_PACK(key, lpk_key)
LPK_DECLARE_PACK(value, lpk_value)
LPK_DECLARE_PACK(position, uint)

typedef struct {
  lpk_value kept[LPK_PACKS ? LPK_PACKED_CAPACITY : 1];
  lpk_value dropped[LPK_WRITES_DROPPED ? LPK_PACKED_CAPACITY : 1];
  lpk_key keys[LPK_WRITES_KEYS ? LPK_PACKED_CAPACITY : 1];
  uint positions[LPK_NUMBERS_KEPT ? LPK_PACKED_CAPACITY : 1];
  lpk_output outputs[LPK_STORE_COPY ? 1 : LPK_BLOCK];
} lpk_stage;

#if !LPK_AVX2 && !LPK_NEON && LPK_PACKS && !LPK_FLAGS_BY_BITMASK && !LPK_WRITES_BITS

// With no permute to pack by, a ballot is a detour. Every item is written, with no branch, and
// only a kept one is stepped past.
LPK_INLINE void lpk_pack_block(const lpk_select_job* job, local lpk_stage* stage, lpk_tile* tile,
                               uint first, uint count) {
  size_t rank = tile->kept;
  _Pragma("unroll 8") for (size_t position = first; position < (size_t)first + count; ++position) {
    const bool alone = lpk_lacks_neighbour(&job->launch, position);
    lpk_run run;
    run.keys.items[0] = lpk_key_at(&job->keys, position);
#if LPK_PACKS_VALUE
    run.values.items[0] = lpk_value_at(&job->values, position);
#endif
    const lpk_key previous =
        lpk_key_at(&job->keys, (long)position - (LPK_FLAGS_BY_NEIGHBOURS && !alone));
    const lpk_value value = lpk_value_of(&run, position, 0);
    stage->kept[rank] = value;
    if (LPK_WRITES_KEYS) stage->keys[rank] = run.keys.items[0];
    if (LPK_NUMBERS_KEPT) stage->positions[rank] = position;
    if (LPK_WRITES_DROPPED) stage->dropped[position - tile->first - rank] = value;
    rank += (alone || lpk_is_flagged(&job->launch, previous, run.keys.items[0], position)) ^
            (job->inversion & 1);
  }
  tile->kept = rank;
}

#else

// Packs the `count` items from `first` on, after those the tile has so far.
LPK_INLINE void lpk_pack_block(const lpk_select_job* job, local lpk_stage* stage, lpk_tile* tile,
                               uint first, uint count) {
  lpk_flags flags;
  lpk_flag_block(&job->launch, &job->keys, first, count, &flags);
  for (size_t at = 0; at < count; at += LPK_RUN) {
    const size_t position = first + at;
    const uint in_run = count - at < LPK_RUN ? count - at : LPK_RUN;
    const uint flagged = lpk_ballot_run(&job->keys, &flags, first, at, in_run);
    const uint mask = lpk_kept_of(job, flagged, position, in_run);
#if LPK_PACKS_VALUE
    LPK_PREFETCH(&job->values, position, LPK_RUN, LPK_AHEAD);
#endif
    if (LPK_WRITES_BITS) lpk_store_bits(job, position, in_run, mask);
#if LPK_PACKS
    lpk_run run;
    lpk_load_run(job, &run, position, in_run, in_run == LPK_RUN);
    uint positions[LPK_RUN];
    for (uint k = 0; k < LPK_RUN; ++k) positions[k] = position + k;
    const lpk_value* values = LPK_PACKS_POSITION ? (const lpk_value*)positions
                              : LPK_PACKS_KEY    ? (const lpk_value*)run.keys.items
                                                 : run.values.items;
    if (LPK_NUMBERS_KEPT) lpk_pack_position(stage->positions + tile->kept, positions, mask);
    lpk_pack_value(stage->kept + tile->kept, values, mask);
    if (LPK_WRITES_KEYS) lpk_pack_key(stage->keys + tile->kept, run.keys.items, mask);
    if (LPK_WRITES_DROPPED) {
      lpk_pack_value(stage->dropped + (position - tile->first - tile->kept), values, ~mask);
    }
#endif
    tile->kept += lpk_popcount(mask);
  }
}

#endif

LPK_INLINE void lpk_write_tile(const lpk_select_job* job, local lpk_stage* stage,
                               const lpk_tile* tile) {
  lpk_place place = lpk_place_kept(job, tile);
  // In the nearest cache, a block at a time. All blocks but the first start on a line.
  const uint skew =
      (size_t)(job->kept + place.at) % LPK_CACHE_LINE / sizeof(lpk_output) % LPK_BLOCK;
  for (size_t done = 0, end; !LPK_STORE_COPY && done < place.count; done = end) {
    end = min((uint)done + LPK_BLOCK - (done == 0 ? skew : 0), place.count);
    for (size_t j = done; j < end; ++j)
      stage->outputs[j - done] = lpk_output_of(job, stage->kept, stage->positions, j);
    lpk_stream(job->kept + place.at + done, stage->outputs, (end - done) * sizeof(lpk_output));
  }
  if (LPK_STORE_COPY)
    lpk_stream(job->kept + place.at, stage->kept, place.count * sizeof(lpk_output));
  if (LPK_WRITES_KEYS) {
    lpk_stream(job->kept_keys + place.at, stage->keys, place.count * sizeof(lpk_key));
  }
  if (LPK_WRITES_DROPPED) {
    place = lpk_place_dropped(job, tile);
    lpk_stream(job->dropped + place.at, stage->dropped, place.count * sizeof(lpk_output));
  }
}

LPK_KERNEL void lpk_select(LPK_PARAMETERS(select)) {
  local lpk_stage stage;
  LPK_OPEN_JOB(select);
  if (LPK_EXCUSES) lpk_cover(job.launch.bound, lpk_covered(&job, 0, job.launch.size));

  for (uint index; (index = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    lpk_tile tile = {index * LPK_TILE, lpk_items_at(&job.launch, index * LPK_TILE, LPK_TILE)};
    const uint end = tile.first + tile.size;
    uint first = tile.first;
    for (; first + LPK_BLOCK <= end; first += LPK_BLOCK) {
      lpk_pack_block(&job, &stage, &tile, first, LPK_BLOCK);
    }
    if (first < end) lpk_pack_block(&job, &stage, &tile, first, end - first);
    lpk_close_packed(&tile, stage.kept);

#if LPK_UNORDERED
    tile.rank = lpk_claim(&job, tile.kept);
#else
    lpk_prefix inclusive;
    tile.rank = lpk_link_tile(&job, 0, index, tile.kept, false, &inclusive).total;
#endif
    lpk_record_tile(&job, &tile, stage.kept);
    if (LPK_PACKS) lpk_write_tile(&job, &stage, &tile);
  }
  lpk_end_streaming();
  lpk_end_checks(job.launch.bound);
}
