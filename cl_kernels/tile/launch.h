// One launch of a device-wide kernel. A call with more than 2^31 items, or one that works in place,
// is several launches, so positions inside a launch are 32-bit and a carry joins the launches.
#pragma once

#include "bindings.h"

#define LPK_TILE (LPK_WORK_GROUP * LPK_ROWS * LPK_RUN)

typedef struct {
  global uint* ticket;   // The next tile to hand out; 0 between launches.
  global uchar* states;  // LPK_STATE_BYTES a tile.
  uint epoch;            // Marks this launch's states.
  uint patience;         // Polls before a silent tile is recounted.
  uint withheld;         // For tests: tile t posts nothing if bit t % 32 is set.
  ulong start;           // Items that earlier launches took.
  ulong first_index;     // The `i` of position 0.
  uint size;
  uint tiles;                    // At least 1, so that an empty launch still hands on its carry.
  global const uchar* carry_in;  // What the previous launch left, if `start` is not 0.
  global uchar* carry_out;
  global uchar* result;
  const lpk_bindings* bound;
} lpk_launch;

// The last parameters of every kernel; host/src/algorithms/launches.cpp sets them.
#define LPK_LAUNCH_PARAMETERS                                                                    \
  global uint *ticket, uint epoch, uint patience, uint withheld, ulong start, ulong first_index, \
      uint most, LPK_ARRAY(length), LPK_ARRAY(carry_in), LPK_ARRAY(carry_out),                   \
      LPK_ARRAY(result) LPK_BINDING_PARAMETERS

LPK_INLINE uint lpk_divide_up(uint items, uint each) { return (items + each - 1) / each; }

// Declares `lpk_launch launch` from those parameters.
#define LPK_LAUNCH(launch)                                                                       \
  LPK_GATHER_BINDINGS();                                                                         \
  if (length_memory) most = min((ulong)most, sub_sat(*LPK_POINTER(const ulong, length), start)); \
  const lpk_launch launch = {ticket,                                                             \
                             (global uchar*)ticket + LPK_TICKET_BYTES,                           \
                             epoch,                                                              \
                             patience,                                                           \
                             withheld,                                                           \
                             start,                                                              \
                             first_index + start,                                                \
                             most,                                                               \
                             max(lpk_divide_up(most, LPK_TILE), 1u),                             \
                             LPK_POINTER(const uchar, carry_in),                                 \
                             LPK_POINTER(uchar, carry_out),                                      \
                             LPK_POINTER(uchar, result),                                         \
                             &lpk_bound}

// How many of the `most` items from position `first` on exist.
LPK_INLINE uint lpk_items_at(const lpk_launch* launch, uint first, uint most) {
  return first >= launch->size ? 0 : launch->size - first < most ? launch->size - first : most;
}

// Takes one of the `draws` tickets that the whole launch takes. Tiles are then started in order,
// however the device schedules work-groups.
LPK_INLINE uint lpk_draw_ticket(const lpk_launch* launch, uint draws) {
  const uint drawn = atomic_inc(launch->ticket);
  if (drawn == draws - 1) atomic_xchg(launch->ticket, 0);
  return drawn;
}
