// Stable selection in one pass, with a run's LPK_RUN items as the lanes of a vector: the ballot is
// a move-mask and the pack is a permute. The hooks are those of ../select.cl.
#include "cpu/worker.h"
#include "select/judge.h"
#include "select/source.h"
#include "select/store.h"

// A vector's worth of room after the last packed item.
#define LPK_PACKED_ROOM (LPK_TILE + 16)

// Sets a bit for each kept item among the `count` from `first` on, a word to a run. The
// verdicts come from a plain loop, which the compiler vectorises whatever the predicate is.
LPK_INLINE void lpk_judge_block(const lpk_job* job, uint first, uint count, uint* kept) {
#if !LPK_JUDGE_BITMASK
  char flags[LPK_BLOCK + 16] __attribute__((aligned(32)));
  global const lpk_key* keys = job->keys + first;
  flags[0] = -1;
  for (long k = lpk_lacks_neighbour(job, first); k < count; ++k) {
    flags[k] = -(char)lpk_keeps(job, keys[k - LPK_JUDGE_NEIGHBOURS], keys[k], first + (uint)k);
  }
#endif
  for (uint at = 0; at < count; at += LPK_RUN) {
    const uint in_run = count - at < LPK_RUN ? count - at : LPK_RUN;
#if LPK_JUDGE_BITMASK
    const uint judged = lpk_read_bits(job, first + at, in_run);
#else
    const uint judged = lpk_ballot_flags(flags + at);
#endif
    kept[at / LPK_RUN] = (judged ^ job->inversion) & lpk_first_bits(in_run);
  }
}

// Only a whole tile has a successor to recount it.
LPK_INLINE uint lpk_recount(const lpk_job* job, uint tile) {
  uint count = 0;
  for (uint at = 0; at < LPK_TILE; at += LPK_RUN) {
    uint kept;
    lpk_judge_block(job, tile * LPK_TILE + at, LPK_RUN, &kept);
    count += popcount(kept);
  }
  return count;
}

#include "cpu/look_back.h"

// Declares lpk_pack_ROLE, which appends to `packed` the items of a run that `mask` has.
#define LPK_DECLARE_PACK(role)                                                                    \
  LPK_INLINE void lpk_pack_##role(local lpk_##role* packed, const lpk_##role* items, uint mask) { \
    const uint lanes = lpk_compress_lanes(sizeof(lpk_##role));                                    \
    if (lanes != 0) {                                                                             \
      LPK_UNROLL for (uint k = 0; k < LPK_RUN; k += lanes) {                                      \
        lpk_compress(packed + popcount(mask & ((1u << k) - 1)), items + k,                        \
                     mask >> k & ((1u << lanes) - 1), sizeof(lpk_##role));                        \
      }                                                                                           \
    } else {                                                                                      \
      LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {                                             \
        *packed = items[k];                                                                       \
        packed += mask >> k & 1;                                                                  \
      }                                                                                           \
    }                                                                                             \
  }
LPK_DECLARE_PACK(key)
LPK_DECLARE_PACK(value)

typedef struct {
  lpk_value kept[LPK_PACKS ? LPK_PACKED_ROOM : 1];
  lpk_value dropped[LPK_WRITES_DROPPED ? LPK_PACKED_ROOM : 1];
  lpk_key keys[LPK_WRITES_KEYS ? LPK_PACKED_ROOM : 1];
  lpk_output outputs[LPK_STORE_COPY ? 1 : LPK_TILE];
} lpk_stage;

// Packs the `count` items from `first` on, after those the tile has so far.
LPK_INLINE void lpk_pack_block(const lpk_job* job, local lpk_stage* stage, lpk_tile* tile,
                               uint first, uint count) {
  uint kept[LPK_BLOCK / LPK_RUN + 1];
  lpk_judge_block(job, first, count, kept);
  for (uint at = 0; at < count; at += LPK_RUN) {
    const uint position = first + at;
    const uint in_run = count - at < LPK_RUN ? count - at : LPK_RUN;
    const uint mask = kept[at / LPK_RUN];
    if (LPK_WRITES_BITS) lpk_store_bits(job, position, in_run, mask);
#if LPK_PACKS
    lpk_run run;
    lpk_load_run(job, &run, position, in_run, in_run == LPK_RUN);
    lpk_value positions[LPK_RUN];
    for (uint k = 0; LPK_SOURCE_POSITION && k < LPK_RUN; ++k) {
      positions[k] = lpk_value_of(&run, position, k);
    }
    const lpk_value* values = LPK_SOURCE_POSITION ? positions
                              : LPK_SOURCE_KEY    ? (const lpk_value*)run.keys.items
                                                  : run.values.items;
    lpk_pack_value(stage->kept + tile->kept, values, mask);
    if (LPK_WRITES_KEYS) lpk_pack_key(stage->keys + tile->kept, run.keys.items, mask);
    if (LPK_WRITES_DROPPED) {
      lpk_pack_value(stage->dropped + (position - tile->first - tile->kept), values, ~mask);
    }
#endif
    tile->kept += popcount(mask);
  }
}

LPK_INLINE void lpk_write_tile(const lpk_job* job, local lpk_stage* stage, const lpk_tile* tile) {
  lpk_place place = lpk_place_kept(job, tile);
  for (size_t j = 0; !LPK_STORE_COPY && j < place.count; ++j) {
    stage->outputs[j] = lpk_output_of(job, stage->kept + j);
  }
  lpk_stream(job->kept + place.at, LPK_STORE_COPY ? (local void*)stage->kept : stage->outputs,
             place.count * sizeof(lpk_output));
  if (LPK_WRITES_KEYS) {
    lpk_stream(job->kept_keys + place.at, stage->keys, place.count * sizeof(lpk_key));
  }
  if (LPK_WRITES_DROPPED) {
    place = lpk_place_dropped(job, tile);
    lpk_stream(job->dropped + place.at, stage->dropped, place.count * sizeof(lpk_output));
  }
}

LPK_KERNEL void lpk_select(LPK_JOB_PARAMETERS) {
  local lpk_stage stage;
  LPK_JOB(job);

  for (uint index; (index = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    lpk_tile tile = {index * LPK_TILE, lpk_items_at(&job.launch, index * LPK_TILE, LPK_TILE)};
    const uint end = tile.first + tile.size;
    uint first = tile.first;
    for (; first + LPK_BLOCK <= end; first += LPK_BLOCK) {
      if (!LPK_JUDGE_BITMASK) {
        lpk_prefetch_ahead(job.keys + first, LPK_BLOCK * sizeof(lpk_key));
      }
      if (LPK_SOURCE_ARRAY) {
        lpk_prefetch_ahead(job.values + first, LPK_BLOCK * sizeof(lpk_value));
      }
      lpk_pack_block(&job, &stage, &tile, first, LPK_BLOCK);
    }
    if (first < end) lpk_pack_block(&job, &stage, &tile, first, end - first);
    lpk_close_packed(&tile, stage.kept);

#if LPK_UNORDERED
    tile.rank = lpk_claim(&job, tile.kept);
#else
    tile.rank = lpk_look_back(&job, index, tile.kept).total;
#endif
    lpk_record_tile(&job, &tile, stage.kept);
    if (LPK_PACKS) lpk_write_tile(&job, &stage, &tile);
  }
  lpk_end_streaming();
}
