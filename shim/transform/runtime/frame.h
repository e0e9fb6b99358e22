// What the built-in functions and the run-time support both know.
#pragma once

#include "abi/records.h"
#include "runtime/constants.h"

// The start of a subgroup's frame, whose size protocol.hpp knows. After it come a mask for each
// stretch, of the lanes that wait for it, then the lanes' values and private arrays.
typedef struct __attribute__((aligned(512))) {
  const global lp_cpu_group* group;
  const global char* place;  // Of the barrier at which it waits.
  ulong lanes;               // Those that exist.
  uint subgroup;
  uint subgroups;
  uint bytes;   // From this frame to the next subgroup's.
  uint resume;  // Twice the stretch to go on with, and one more if its barrier is then open.
  uint state;
  uint random;
  ushort local_id[3][64];
} lp_cpu_frame;

// Widened code keeps the same facts on its stack, for the subgroup whose turn it is. Its frames
// start with where their next turns do.
typedef struct {
  lp_cpu_group group;
  ulong lanes;
  uint subgroup;
  uint subgroups;
  uint bytes;
  // The subgroup's place, with x in subgroups. If they span rows, the work-group is one long row.
  uint column;
  uint row;
  uint plane;

  global uchar* frames;
  uint width;
  uint flags;
  uint row_length;
  uint trips;     // Of loops that may be waiting.
  bool is_first;  // Of the rounds.
  bool is_open;   // In this round, subgroups pass the barriers at which they wait.
  bool any_paused;
  bool any_blocked;
} lp_cpu_turn;

// Every site's first parameters: the frame, the site's place in the source if it is checked, and
// the lanes that have come to it.
#define LP_CPU_MEETING global lp_cpu_frame *frame, const global char *place, ulong lanes
