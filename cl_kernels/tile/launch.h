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

// NVIDIA's driver spends a tenth of a small call on a long parameter list. So a kernel takes only
// the buffers that it uses, and all its numbers, byte offsets among them, in one struct. That ends
// with these, which host/src/algorithms/launches.cpp sets.
typedef struct {
  ulong epoch, patience, withheld, start, first_index, size;
  ulong carry_in, carry_out, length, result;
} lpk_launch_numbers;

// A parameter, with its comma, and a pointer into it, where the setting `used` is 1.
#define LPK_BUFFER(used, name) LPK_PASTE(LPK_BUFFER_, used)(name)
#define LPK_BUFFER_0(name)
#define LPK_BUFFER_1(name) global uchar *name,
#define LPK_POINTER(used, type, name) ((global type*)LPK_PASTE(LPK_POINTER_, used)(name))
#define LPK_POINTER_0(name) 0
#define LPK_POINTER_1(name) (name + numbers.name)
#define LPK_PASTE(a, b) a##b

// The last parameters of every kernel. The algorithm has defined lpk_numbers.
#define LPK_LAUNCH_PARAMETERS                                                             \
  global uint *ticket, global uchar *carries, global uchar *length, global uchar *result, \
      const lpk_numbers numbers LPK_BINDING_PARAMETERS

LPK_INLINE uint lpk_divide_up(uint items, uint each) { return (items + each - 1) / each; }

// Declares `lpk_launch name` from those parameters.
#define LPK_LAUNCH(name)                                                                         \
  LPK_GATHER_BINDINGS();                                                                         \
  ulong most = numbers.launch.size;                                                              \
  if (length) {                                                                                  \
    most = min(most,                                                                             \
               sub_sat(*(global ulong*)(length + numbers.launch.length), numbers.launch.start)); \
  }                                                                                              \
  const lpk_launch name = {ticket,                                                               \
                           (global uchar*)ticket + LPK_TICKET_BYTES,                             \
                           numbers.launch.epoch,                                                 \
                           numbers.launch.patience,                                              \
                           numbers.launch.withheld,                                              \
                           numbers.launch.start,                                                 \
                           numbers.launch.first_index + numbers.launch.start,                    \
                           most,                                                                 \
                           max(lpk_divide_up(most, LPK_TILE), 1u),                               \
                           carries + numbers.launch.carry_in,                                    \
                           carries + numbers.launch.carry_out,                                   \
                           result + numbers.launch.result,                                       \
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
