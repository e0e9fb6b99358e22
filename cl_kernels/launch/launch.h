// One launch of a device-wide kernel. A call with more than 2^31 items, or one whose input passes
// through scratch, is several launches. So positions inside a launch are 32-bit, and a carry joins
// the launches.
#pragma once

#include "launch/checks.h"

#define LPK_TILE (LPK_WORK_GROUP * LPK_ROWS * LPK_RUN)

typedef struct {
  global uint* ticket;   // The next tile to hand out; 0 between launches.
  global uchar* states;  // LPK_STATE_BYTES a tile.
  uint epoch;            // Marks this launch's states.
  uint patience;         // Polls before a tile that is not ready is recounted.
  uint in_place;         // The output overwrites the input, so no tile can be recounted.
  uint withheld;         // For tests: tile t publishes nothing if bit t % 32 is set.
  ulong start;           // Items that earlier launches took.
  ulong first_index;     // The `i` of position 0.
  ulong whole;           // Items in all the launches.
  uint size;
  uint tiles;                    // At least 1, so that an empty launch still hands on its carry.
  global const uchar* carry_in;  // What the previous launch left, if `start` is not 0.
  global uchar* carry_out;
  global uchar* result;
  const lpk_bindings* bound;
} lpk_launch;

LPK_INLINE uint lpk_divide_up(uint items, uint each) { return (items + each - 1) / each; }

// How many of the `most` items from position `first` on exist.
LPK_INLINE uint lpk_items_at(const lpk_launch* launch, uint first, uint most) {
  return first >= launch->size ? 0 : launch->size - first < most ? launch->size - first : most;
}

// A bit for each of the first `count` items of a run.
LPK_INLINE uint lpk_first_bits(uint count) { return count >= 32 ? ~0u : (1u << count) - 1; }

// Takes one of the `draws` tickets that the whole launch takes. Tiles are then started in order,
// however the device schedules work-groups.
LPK_INLINE uint lpk_draw_ticket(const lpk_launch* launch, uint draws) {
  const uint drawn = atomic_inc(launch->ticket);
  if (drawn == draws - 1) atomic_xchg(launch->ticket, 0);
  return drawn;
}

// Tells the host that the input is bad. It throws when it has waited for the call.
LPK_INLINE void lpk_report(global uint* fault) { atomic_or(fault, 1); }
