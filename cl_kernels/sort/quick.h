// The quick way to put a tile of small items in order: it is held in registers, and each item takes
// its slot with an atomic. That is stable only if a subgroup's atomics on one counter are served in
// the order of its lanes. NVIDIA's are, but nothing promises it, so the order is checked.
//
// Where equal keys cannot be told apart, the keys go to their slots, and must be in order by all
// the passes' digits so far. Otherwise tags do, which must rise.
#pragma once

#include "arch/registers.h"
#include "sort/tile.h"

#if LPK_QUICK

// Slots that a lane asks for before it waits for one.
#define LPK_ASKED_AT_ONCE 4

// Calls a step with a constant for its last argument, `whole`, which says that the tile is full.
#define LPK_WHOLE_OR_NOT(step, job, tile, items) \
  ((tile)->size == LPK_TILE ? step(job, tile, items, true) : step(job, tile, items, false))

// Before a statement that runs for each of this lane's items, or for each of its slots.
#define LPK_FOR_OWN_ITEMS(row, place)                               \
  LPK_UNROLL for (uint row = 0, place = tile->own; row < LPK_SHARE; \
                  ++row, place += LPK_LANES) if (whole || place < tile->size)
#define LPK_FOR_OWN_SLOTS(row, slot)                                     \
  LPK_UNROLL for (uint row = 0, slot = get_local_id(0); row < LPK_SHARE; \
                  ++row, slot += LPK_WORK_GROUP) if (whole || slot < tile->size)

// Declares how one column is loaded, staged in its first order, and written by the `tags` of this
// lane's slots.
#define LPK_DECLARE_MOVES(column, type)                                                          \
  LPK_INLINE void lpk_load_##column(const lpk_radix_job* job, const lpk_tile* tile, type* items, \
                                    bool whole) {                                                \
    global const type* own = tile->from.column + tile->own;                                      \
    LPK_FOR_OWN_ITEMS(row, place) items[row] = own[row * LPK_LANES];                             \
  }                                                                                              \
  LPK_INLINE void lpk_stage_##column(const lpk_radix_job* job, const lpk_tile* tile,             \
                                     const type* items, bool whole) {                            \
    LPK_FOR_OWN_ITEMS(row, place)                                                                \
    (tile->storage->stage.column + tile->own)[row * LPK_LANES] = items[row];                     \
  }                                                                                              \
  LPK_INLINE void lpk_write_##column(const lpk_radix_job* job, const lpk_tile* tile,             \
                                     const uint* tags, bool whole) {                             \
    LPK_FOR_OWN_SLOTS(row, slot) {                                                               \
      tile->to.column[lpk_target(tile, tags[row] >> 24, slot)] =                                 \
          tile->storage->stage.column[lpk_place_in(tags[row])];                                  \
    }                                                                                            \
  }
LPK_DECLARE_MOVES(keys, lpk_key)
LPK_DECLARE_MOVES(values, lpk_value)

LPK_INLINE void lpk_count_quickly(const lpk_radix_job* job, const lpk_tile* tile,
                                  const lpk_key* keys, bool whole) {
  LPK_FOR_OWN_ITEMS(row, place) atomic_inc(tile->counters + lpk_digit_in_pass(job, keys[row]));
}

LPK_INLINE void lpk_place_quickly(const lpk_radix_job* job, const lpk_tile* tile,
                                  const lpk_key* keys, bool whole) {
  // Remembering the digits from the count would take a register for each.
  const uint pass = lpk_forget(job->pass);
  LPK_UNROLL for (uint first = 0; first < LPK_SHARE; first += LPK_ASKED_AT_ONCE) {
    uint slots[LPK_ASKED_AT_ONCE];
    uint tags[LPK_ASKED_AT_ONCE];
    LPK_UNROLL for (uint k = 0; k < LPK_ASKED_AT_ONCE; ++k) {
      const uint place = tile->own + (first + k) * LPK_LANES;
      if (first + k >= LPK_SHARE || !(whole || place < tile->size)) continue;
      const uint digit = lpk_digit_of(LPK_ORDINAL_OF(job, keys[first + k]), pass);
      slots[k] = atomic_inc(tile->counters + digit);
      tags[k] = lpk_tag(digit, place);
    }
    LPK_UNROLL for (uint k = 0; k < LPK_ASKED_AT_ONCE; ++k) {
      const uint place = tile->own + (first + k) * LPK_LANES;
      if (first + k >= LPK_SHARE || !(whole || place < tile->size)) continue;
      if (LPK_KEYS_ALONE) {
        tile->storage->stage.keys[slots[k]] = keys[first + k];
      } else {
        tile->storage->stage.tags[slots[k]] = tags[k];
      }
    }
  }
}

// In place of that, where all the items of the subgroup have one digit. Its atomics would be served
// one by one.
LPK_INLINE void lpk_place_alike(const lpk_radix_job* job, const lpk_tile* tile,
                                const lpk_key* keys) {
  const uint digit = lpk_digit_in_pass(job, keys[0]);
  const uint slot = tile->counters[digit] + lp_local_id(tile->sg);
  LPK_UNROLL for (uint row = 0; row < LPK_SHARE; ++row) {
    if (LPK_KEYS_ALONE) {
      tile->storage->stage.keys[slot + row * LPK_LANES] = keys[row];
    } else {
      tile->storage->stage.tags[slot + row * LPK_LANES] =
          lpk_tag(digit, tile->own + row * LPK_LANES);
    }
  }
}

#if LPK_KEYS_ALONE

// Returns whether any is out of order. The same lane then writes to the same place again.
LPK_INLINE bool lpk_write_slots(const lpk_radix_job* job, const lpk_tile* tile, bool whole) {
  const lpk_ordinal so_far = ((lpk_ordinal)LPK_BINS << LPK_DIGIT_BITS * job->pass) -
                             ((lpk_ordinal)1 << lpk_plan_of(job)->split);
  bool disordered = false;
  _Pragma("unroll 6") for (uint row = 0, slot = get_local_id(0); row < LPK_SHARE;
                           ++row, slot += LPK_WORK_GROUP) {
    if (!whole && slot >= tile->size) break;
    const lpk_key item = tile->storage->stage.keys[slot];
    const lpk_key before = tile->storage->stage.keys[max(slot, 1u) - 1];
    disordered |= (LPK_ORDINAL_OF(job, item) & so_far) < (LPK_ORDINAL_OF(job, before) & so_far);
    tile->to.keys[lpk_target(tile, lpk_digit_in_pass(job, item), slot)] = item;
  }
  return disordered;
}

// The whole work-group calls this. Returns false if the tile must be written the sure way.
LPK_INLINE bool lpk_write_quickly(const lpk_radix_job* job, const lpk_tile* tile,
                                  const lpk_key* keys) {
  return lpk_all_in_order(tile, tile->size == LPK_TILE ? lpk_write_slots(job, tile, true)
                                                       : lpk_write_slots(job, tile, false));
}

#else

// Returns whether any is out of order.
LPK_INLINE bool lpk_read_tags(const lpk_radix_job* job, const lpk_tile* tile, uint* tags,
                              bool whole) {
  bool disordered = false;
  LPK_FOR_OWN_SLOTS(row, slot) {
    tags[row] = tile->storage->stage.tags[slot];
    disordered |= tags[row] < tile->storage->stage.tags[row == 0 && slot == 0 ? 0 : slot - 1];
  }
  return disordered;
}

// The whole work-group calls this. Returns false if the tile must be written the sure way.
LPK_INLINE bool lpk_write_quickly(const lpk_radix_job* job, const lpk_tile* tile,
                                  const lpk_key* keys) {
  uint tags[LPK_SHARE];
  if (!lpk_all_in_order(tile, LPK_WHOLE_OR_NOT(lpk_read_tags, job, tile, tags))) return false;
  LPK_WHOLE_OR_NOT(lpk_stage_keys, job, tile, keys);
  lpk_value values[LPK_SHARE];
  if (LPK_HAS_VALUES) LPK_WHOLE_OR_NOT(lpk_load_values, job, tile, values);
  barrier(CLK_LOCAL_MEM_FENCE);  // The keys are staged before any is gathered.
  LPK_WHOLE_OR_NOT(lpk_write_keys, job, tile, tags);
#if LPK_HAS_VALUES
  barrier(CLK_LOCAL_MEM_FENCE);  // The keys are gathered before the values take their place.
  LPK_WHOLE_OR_NOT(lpk_stage_values, job, tile, values);
  barrier(CLK_LOCAL_MEM_FENCE);  // The values are staged before any is gathered.
  // Remembering where the keys went would take several registers for each.
  LPK_UNROLL for (uint k = 0; k < LPK_SHARE; ++k) tags[k] = lpk_forget(tags[k]);
  LPK_WHOLE_OR_NOT(lpk_write_values, job, tile, tags);
#endif
  return true;
}

#endif

#endif
