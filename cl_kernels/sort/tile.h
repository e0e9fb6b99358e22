// A tile of a radix pass, and the sure way to put it in order: by ballots, with nothing held in
// registers, for items of any size.
//
// Each subgroup has LPK_SHARE consecutive rows of the tile, of an item for each lane. An item's
// slot is its place in the ordered tile, and its tag is its digit and its place in the unordered
// one.
#pragma once

#include "group/rank.h"
#include "sort/bins.h"
#include "sort/job.h"

// Whether sort/quick.h or sort/piece.h is tried first.
#if defined(LPK_IN_PIECES) || (LPK_SMALL_ITEMS && (LPK_PTX_SM || LPK_TRIES_ATOMICS))
#define LPK_QUICK 1
#else
#define LPK_QUICK 0
#endif

// Rows whose loads a lane starts before it waits for one. Emulated calls are too long to repeat.
#if LPK_SMALL_ITEMS && !LPK_QUICK && LP_BACKEND != LP_BACKEND_EMULATED
#define LPK_AHEAD (LPK_SHARE % 4 == 0 ? 4 : LPK_SHARE % 2 == 0 ? 2 : 1)
#else
#define LPK_AHEAD 1
#endif

typedef struct {
  union {
    uint tags[LPK_TILE];
#if LPK_QUICK
    lpk_key keys[LPK_TILE];
    lpk_value values[LPK_HAS_VALUES ? LPK_TILE : 1];
#endif
  } stage;
  long offsets[LPK_BINS];                   // From a slot to its place in the output.
  uint counters[LPK_SUBGROUPS * LPK_BINS];  // Each subgroup's counts, and then its next slots.
  uint subgroup_totals[LPK_SUBGROUPS];
  int stalled;
  uint disordered;
} lpk_local_storage;

typedef struct {
  lp_subgroup sg;
  LPK_SHARED lpk_local_storage* storage;
  LPK_SHARED uint* counters;  // The subgroup's.
  lpk_columns from;           // From the tile's first item on.
  lpk_columns to;
  uint size;
  uint own;  // The place of this lane's item in its subgroup's first row.
} lpk_tile;

LPK_INLINE uint lpk_tag(uint digit, uint place) { return digit << 24 | place; }
LPK_INLINE uint lpk_place_in(uint tag) { return tag % (1u << 24); }

// Where in the output the item in `slot` goes.
LPK_INLINE long lpk_target(const lpk_tile* tile, uint digit, uint slot) {
  return tile->storage->offsets[digit] + slot;
}

// The whole work-group calls the rest.

LPK_INLINE void lpk_clear_counters(const lpk_tile* tile) {
  LPK_STRIDED for (uint k = get_local_id(0); k < LPK_SUBGROUPS * LPK_BINS; k += LPK_WORK_GROUP) {
    tile->storage->counters[k] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The counters are cleared before any is used.
}

// Of LPK_AHEAD rows. A place past the end repeats the last item, and so comes after all its equals.
LPK_INLINE void lpk_load_digits(const lpk_radix_job* job, const lpk_tile* tile, uint place,
                                uint* digits) {
  LPK_UNROLL for (uint k = 0; k < LPK_AHEAD; ++k) {
    digits[k] = lpk_digit_in_pass(job, tile->from.keys[min(place + k * LPK_LANES, tile->size - 1)]);
  }
}

LPK_INLINE void lpk_count_surely(const lpk_radix_job* job, const lpk_tile* tile) {
  const uint end = min(tile->own + LPK_SHARE * LPK_LANES, tile->size);
  LPK_STRIDED for (uint place = tile->own; place < end; place += LPK_AHEAD * LPK_LANES) {
    uint digits[LPK_AHEAD];
    lpk_load_digits(job, tile, place, digits);
    LPK_UNROLL for (uint k = 0; k < LPK_AHEAD; ++k) {
      if (place + k * LPK_LANES < end) atomic_inc(tile->counters + digits[k]);
    }
  }
}

// Sets `totals` to the tile's counts in this lane's bins.
LPK_INLINE void lpk_total_bins(const lpk_tile* tile, uint* totals) {
  barrier(CLK_LOCAL_MEM_FENCE);  // Everything is counted before the counts are read.
  LPK_FOR_OWN_BINS(tile->sg, k, bin) {
    LPK_SHARED const uint* column = tile->storage->counters + bin;
    totals[k] = 0;
    LPK_UNROLL for (uint s = 0; s < LPK_SUBGROUPS; ++s) totals[k] += column[s * LPK_BINS];
  }
}

// Turns each count into its first slot, and returns that of this lane's first bin.
LPK_INLINE uint lpk_deal_slots(const lpk_tile* tile, const uint* totals) {
  uint own = 0;
  LPK_FOR_OWN_BINS(tile->sg, k, bin) own += totals[k];
  const uint in_subgroup = lp_scan_exclusive_add(tile->sg, own);
  uint earlier;
  lpk_sum_subgroups(tile->sg, tile->storage->subgroup_totals, own, &earlier);
  uint slot = earlier + in_subgroup;
  LPK_FOR_OWN_BINS(tile->sg, k, bin) {
    LPK_SHARED uint* column = tile->storage->counters + bin;
    LPK_UNROLL for (uint s = 0; s < LPK_SUBGROUPS; ++s) {
      const uint count = column[s * LPK_BINS];
      column[s * LPK_BINS] = slot;
      slot += count;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every first slot is written before any is taken.
  return earlier + in_subgroup;
}

// Puts each item's tag in its slot. The first of the lanes with one digit takes slots for them all.
LPK_INLINE void lpk_place_surely(const lpk_radix_job* job, const lpk_tile* tile) {
  const lp_subgroup sg = tile->sg;
  LPK_DONT_UNROLL for (uint row = 0; row < LPK_SHARE; row += LPK_AHEAD) {
    uint digits[LPK_AHEAD];
    lpk_load_digits(job, tile, tile->own + row * LPK_LANES, digits);
    LPK_UNROLL for (uint k = 0; k < LPK_AHEAD; ++k) {
      const uint place = tile->own + (row + k) * LPK_LANES;
      const lp_mask equals = lp_match_bits(sg, digits[k], LPK_DIGIT_BITS);
      const uint rank = lp_ballot_exclusive_scan(sg, equals);
      uint slot = 0;
      if (rank == 0) slot = atomic_add(tile->counters + digits[k], lp_ballot_bit_count(sg, equals));
      slot = lp_shuffle(sg, slot, lp_ballot_find_lsb(sg, equals)) + rank;
      if (place < tile->size) tile->storage->stage.tags[slot] = lpk_tag(digits[k], place);
    }
  }
}

LPK_INLINE bool lpk_all_in_order(const lpk_tile* tile, bool disordered) {
  if (disordered) atomic_or(&tile->storage->disordered, 1);
  // All have checked their slots, and the stage is free. What they have read may be overwritten.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return tile->storage->disordered == 0;
}

// Gathers the items, which counting them has brought into a cache.
LPK_INLINE void lpk_write_surely(const lpk_tile* tile) {
  uint slot = get_local_id(0);
  LPK_STRIDED LPK_DONT_UNROLL for (; LPK_AHEAD > 1 &&
                                     slot + (LPK_AHEAD - 1) * LPK_WORK_GROUP < tile->size;
                                   slot += LPK_AHEAD * LPK_WORK_GROUP) {
    lpk_key keys[LPK_AHEAD];
    lpk_value values[LPK_AHEAD];
    long targets[LPK_AHEAD];
    LPK_UNROLL for (uint k = 0; k < LPK_AHEAD; ++k) {
      const uint tag = tile->storage->stage.tags[slot + k * LPK_WORK_GROUP];
      targets[k] = lpk_target(tile, tag >> 24, slot + k * LPK_WORK_GROUP);
      keys[k] = tile->from.keys[lpk_place_in(tag)];
      if (LPK_HAS_VALUES) values[k] = tile->from.values[lpk_place_in(tag)];
    }
    LPK_UNROLL for (uint k = 0; k < LPK_AHEAD; ++k) {
      tile->to.keys[targets[k]] = keys[k];
      if (LPK_HAS_VALUES) tile->to.values[targets[k]] = values[k];
    }
  }
  LPK_STRIDED for (; slot < tile->size; slot += LPK_WORK_GROUP) {
    const uint tag = tile->storage->stage.tags[slot];
    lpk_move(&tile->to, lpk_target(tile, tag >> 24, slot), &tile->from, lpk_place_in(tag));
  }
}
