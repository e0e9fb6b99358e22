// Stable selection in one pass, with a run's LPK_RUN items as the lanes of a vector: the ballot is
// a move-mask and the pack is a permute. The hooks are those of ../select.cl.
#include "cpu/worker.h"
#include "select/judge.h"
#include "select/source.h"
#include "select/store.h"

// A vector's worth of room after the last packed item.
#define LPK_PACKED_ROOM (LPK_TILE + 16)

// A byte for each item of a block, 0 or -1, and room to read a vector of them from any run.
typedef struct {
  char of[LPK_BLOCK + 16] __attribute__((aligned(32)));
} lpk_flags;

// Judges the `count` items from `first` on, in a plain loop that the compiler vectorises whatever
// the predicate is.
LPK_INLINE void lpk_judge_block(const lpk_job* job, uint first, uint count, lpk_flags* flags) {
#if !LPK_JUDGE_BITMASK
  global const lpk_key* keys = job->keys + first;
  if (lpk_lacks_neighbour(job, first)) {
    flags->of[0] = -1;
    for (long k = 1; k < count; ++k) flags->of[k] = -(char)lpk_keeps(job, keys[k - 1], keys[k], k);
    return;
  }
  LPK_BYTE_VECTORS for (long k = 0; k < count; ++k) {
    flags->of[k] = -(char)lpk_keeps(job, keys[k - LPK_JUDGE_NEIGHBOURS], keys[k], first + (uint)k);
  }
#endif
}

// A bit for each kept item among the `count` of the run that starts `at` items into that block.
LPK_INLINE uint lpk_ballot_run(const lpk_job* job, const lpk_flags* flags, uint first, uint at,
                               uint count) {
#if LPK_JUDGE_BITMASK
  const uint judged = lpk_read_bits(job, first + at, count);
#else
  const uint judged = lpk_ballot_flags(flags->of + at);
#endif
  return (judged ^ job->inversion) & lpk_first_bits(count);
}

// Only a whole tile has a successor to recount it.
LPK_INLINE uint lpk_recount(const lpk_job* job, uint tile) {
  uint count = 0;
  lpk_flags flags;
  for (uint first = tile * LPK_TILE; first < (tile + 1) * LPK_TILE; first += LPK_RUN) {
    lpk_judge_block(job, first, LPK_RUN, &flags);
    count += popcount(lpk_ballot_run(job, &flags, first, 0, LPK_RUN));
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
  lpk_output outputs[LPK_STORE_COPY ? 1 : LPK_BLOCK];
} lpk_stage;

#if !LPK_AVX2 && LPK_PACKS && !LPK_JUDGE_BITMASK && !LPK_WRITES_BITS

// With no permute to pack by, a ballot is a detour. Every item is written, with no branch, and
// only a kept one is stepped past.
LPK_INLINE void lpk_pack_block(const lpk_job* job, local lpk_stage* stage, lpk_tile* tile,
                               uint first, uint count) {
  size_t rank = tile->kept;
  _Pragma("unroll 8") for (size_t position = first; position < (size_t)first + count; ++position) {
    const bool alone = lpk_lacks_neighbour(job, position);
    lpk_run run;
    run.keys.items[0] = job->keys[position];
    if (LPK_SOURCE_ARRAY) run.values.items[0] = job->values[position];
    const lpk_key previous = job->keys[position - (LPK_JUDGE_NEIGHBOURS && !alone)];
    const lpk_value value = lpk_value_of(&run, position, 0);
    stage->kept[rank] = value;
    if (LPK_WRITES_KEYS) stage->keys[rank] = run.keys.items[0];
    if (LPK_WRITES_DROPPED) stage->dropped[position - tile->first - rank] = value;
    rank += (alone || lpk_keeps(job, previous, run.keys.items[0], position)) ^ (job->inversion & 1);
  }
  tile->kept = rank;
}

#else

// Packs the `count` items from `first` on, after those the tile has so far.
LPK_INLINE void lpk_pack_block(const lpk_job* job, local lpk_stage* stage, lpk_tile* tile,
                               uint first, uint count) {
  lpk_flags flags;
  lpk_judge_block(job, first, count, &flags);
  for (size_t at = 0; at < count; at += LPK_RUN) {
    const size_t position = first + at;
    const uint in_run = count - at < LPK_RUN ? count - at : LPK_RUN;
    const uint mask = lpk_ballot_run(job, &flags, first, at, in_run);
    if (!LPK_JUDGE_BITMASK) lpk_prefetch_ahead(job->keys + position, sizeof(lpk_key_run));
    if (LPK_SOURCE_ARRAY) lpk_prefetch_ahead(job->values + position, sizeof(lpk_value_run));
    if (LPK_WRITES_BITS) lpk_store_bits(job, position, in_run, mask);
#if LPK_PACKS
    lpk_run run;
    lpk_load_run(job, &run, position, in_run, in_run == LPK_RUN);
    lpk_value positions[LPK_RUN];
    for (uint k = 0; LPK_SOURCE_POSITION && k < LPK_RUN; ++k) {
      positions[k] = lpk_value_of(&run, position, k);
    }
    const lpk_value* values = LPK_SOURCE_POSITION ? positions
                              : LPK_SOURCE_KEY ? (const lpk_value*)run.keys.items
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

#endif

LPK_INLINE void lpk_write_tile(const lpk_job* job, local lpk_stage* stage, const lpk_tile* tile) {
  lpk_place place = lpk_place_kept(job, tile);
  // In the nearest cache, a block at a time. All blocks but the first start on a line.
  const uint skew =
      (size_t)(job->kept + place.at) % LPK_CACHE_LINE / sizeof(lpk_output) % LPK_BLOCK;
  for (size_t done = 0, end; !LPK_STORE_COPY && done < place.count; done = end) {
    end = min((uint)done + LPK_BLOCK - (done == 0 ? skew : 0), place.count);
    for (size_t j = done; j < end; ++j)
      stage->outputs[j - done] = lpk_output_of(job, stage->kept + j);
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

LPK_KERNEL void lpk_select(LPK_JOB_PARAMETERS) {
  local lpk_stage stage;
  LPK_JOB(job);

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
    tile.rank = lpk_look_back(&job, index, tile.kept).total;
#endif
    lpk_record_tile(&job, &tile, stage.kept);
    if (LPK_PACKS) lpk_write_tile(&job, &stage, &tile);
  }
  lpk_end_streaming();
}

#include "select/expressions.h"
