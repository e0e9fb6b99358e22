// A part of a merge sort in a work-group's local memory. Each lane has LPK_SHARE consecutive slots,
// and holds their items in registers.
//
// Where the user's comparison is no strict weak order, lanes may disagree and take an item twice.
// Each checks that it has ended where the next began, and otherwise the part is left as it was.
#pragma once

#include "arch/registers.h"
#include "group/shape.h"
#include "sort/proxy.h"

// Whether each item's place in its part goes with it.
#define LPK_TRACKS_PLACES (!LPK_PROXY_IS_PLACE && (LPK_HAS_VALUES || !LPK_PROXY_HOLDS_KEY))

#define LPK_FOR_HELD(k) LPK_UNROLL for (uint k = 0; k < LPK_SHARE; ++k)
// The slots in which a lane meets global memory.
#define LPK_FOR_STRIDED_SLOTS(k, slot) \
  LPK_UNROLL for (uint k = 0, slot = lpk_own_lane(); k < LPK_SHARE; ++k, slot += LPK_WORK_GROUP)

typedef struct {
  lpk_proxy proxies[LPK_TILE + 1];  // A merge reads one ahead.
  ushort places[LPK_TRACKS_PLACES ? LPK_TILE : 1];
  uint starts[LPK_COMPARES ? LPK_WORK_GROUP : 1];  // Of each lane, in the left run.
  uint unsound;
} lpk_stage;

typedef struct {
  lpk_proxy proxies[LPK_SHARE];
  uint places[LPK_SHARE];
} lpk_held;

// A compiler that knows its range can make each slot's address a constant away from the first's.
LPK_INLINE uint lpk_own_lane(void) { return lpk_forget(get_local_id(0)) % LPK_WORK_GROUP; }

LPK_INLINE uint lpk_first_slot(void) { return get_local_id(0) * LPK_SHARE; }

LPK_INLINE void lpk_put_back(LPK_SHARED lpk_stage* stage, const lpk_held* held) {
  LPK_FOR_HELD(k) {
    (stage->proxies + lpk_first_slot())[k] = held->proxies[k];
    if (LPK_TRACKS_PLACES) (stage->places + lpk_first_slot())[k] = held->places[k];
  }
}

// Sets `held` to this lane's share of a merge, and returns where that ends in the left run.
LPK_INLINE uint lpk_merge_share(LPK_SHARED lpk_stage* stage, const lpk_sources* from, uint begin,
                                uint middle, uint end, lpk_held* held) {
  const uint across = lpk_first_slot() + middle;  // The sum of the two runs' next slots.
  uint left = max(min(lpk_first_slot(), begin), sub_sat(across, end));
  LPK_BINARY_SEARCH(
      uint, left, min(lpk_first_slot(), middle), tried,
      !lpk_proxy_precedes(from, stage->proxies[across - tried - 1], stage->proxies[tried]))
  if (LPK_COMPARES) stage->starts[get_local_id(0)] = left;

  uint right = across - left;
  lpk_proxy a = stage->proxies[left], b = stage->proxies[right];
  LPK_FOR_HELD(k) {
    const bool takes_right =
        left >= middle || (left >= begin && right < end && lpk_proxy_precedes(from, b, a));
    const uint taken = takes_right ? right : left;
    held->proxies[k] = takes_right ? b : a;
    if (LPK_TRACKS_PLACES) held->places[k] = stage->places[taken];
    const lpk_proxy next = stage->proxies[taken + 1];
    a = takes_right ? a : next;
    b = takes_right ? next : b;
    left = takes_right ? left : taken + 1;
    right = takes_right ? taken + 1 : right;
  }
  return left;
}

// The whole work-group calls the rest.

// Merges the slots from `begin` up to `middle` with those from there up to `end`. Lanes may be
// given different merges, but all that have a slot in one are given that.
LPK_INLINE void lpk_merge_slots(LPK_SHARED lpk_stage* stage, const lpk_sources* from, uint begin,
                                uint middle, uint end) {
  const uint next_lanes = lpk_first_slot() + LPK_SHARE;
  const bool takes_part =
      begin < middle && middle < end && begin < next_lanes && lpk_first_slot() < end;
#ifdef POCL_DEVICE_ADDRESS_BITS
  lpk_held held = {0};  // PoCL 7.1's compiler crashes on a value that is unset at a barrier.
#else
  lpk_held held;
#endif
  uint left = 0;
  if (takes_part) left = lpk_merge_share(stage, from, begin, middle, end, &held);
  barrier(CLK_LOCAL_MEM_FENCE);  // The slots are read before any is written.
  if (takes_part) {
    lpk_put_back(stage, &held);
    if (LPK_COMPARES && next_lanes < end && stage->starts[get_local_id(0) + 1] != left)
      atomic_or(&stage->unsound, 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // They are written before any is read again.
}

LPK_INLINE void lpk_fill_slot(LPK_SHARED lpk_stage* stage, uint slot, lpk_proxy proxy) {
  stage->proxies[slot] = proxy;
  if (LPK_TRACKS_PLACES) stage->places[slot] = slot;
}

// A barrier must follow.
LPK_INLINE void lpk_load_part(LPK_SHARED lpk_stage* stage, const lpk_sources* from, uint size) {
  if (get_local_id(0) == 0) stage->unsound = false;
  lpk_proxy loaded[LPK_SHARE];
  LPK_FOR_STRIDED_SLOTS(k, slot) loaded[k] = slot < size ? lpk_proxy_for(from, slot) : (lpk_proxy)0;
  LPK_FOR_STRIDED_SLOTS(k, slot) lpk_fill_slot(stage, slot, loaded[k]);
}

// With `is_whole`, all the items go to the same copy.
LPK_INLINE void lpk_write_part(LPK_SHARED lpk_stage* stage, const lpk_sources* from,
                               const lpk_part* part, bool is_whole) {
  LPK_STRIDED LPK_DONT_UNROLL for (uint slot = get_local_id(0);
                                   LPK_COMPARES && stage->unsound && slot < part->size;
                                   slot += LPK_WORK_GROUP) {
    lpk_fill_slot(stage, slot, lpk_proxy_for(from, slot));
  }
  lpk_key keys[LPK_SHARE];
  lpk_value values[LPK_SHARE];
  LPK_FOR_STRIDED_SLOTS(k, slot) {
#if LPK_PROXY_IS_PLACE
    const uint place = stage->proxies[slot];
#else
    const uint place = LPK_TRACKS_PLACES && slot < part->size ? stage->places[slot] : 0;
#endif
    keys[k] = lpk_key_behind(from, stage->proxies[slot], place);
    if (LPK_HAS_VALUES) values[k] = lpk_value_in(from, place);
  }
  // The stage is free, and in place all are read before any is written.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  const ulong own = part->target + get_local_id(0);
  LPK_FOR_STRIDED_SLOTS(k, slot) {
    const uint judged = is_whole ? 0 : slot;
    const bool to_output = judged >= part->spare_below && judged < part->spare_from;
    const lpk_columns to = lpk_columns_from(LPK_OUTPUT_OR_SPARE(from->job, to_output), own);
    if (slot < part->size) to.keys[k * LPK_WORK_GROUP] = keys[k];
    if (slot < part->size && LPK_HAS_VALUES) to.values[k * LPK_WORK_GROUP] = values[k];
  }
  lpk_end_tile();
}
