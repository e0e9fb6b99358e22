// What the built-in functions and the run-time support both know.
#pragma once

#include "records.h"

// The start of a subgroup's frame, whose size protocol.hpp knows. After it come a mask for each
// stretch, of the lanes that wait for it, then the lanes' values and private arrays.
typedef struct __attribute__((aligned(512))) {
  const global lp_cpu_launch* launch;
  constant char* place;  // Of the barrier at which it waits.
  ulong group[3];
  ulong lanes;  // Those that exist.
  uint local_size[3];
  uint subgroup;
  uint subgroups;
  uint bytes;   // From this frame to the next subgroup's.
  uint resume;  // Twice the stretch to go on with, and one more if its barrier is then open.
  uint state;
  uint random;
  ushort local_id[3][64];
} lp_cpu_frame;

// Who must make a call.
enum { LP_CPU_ANY_LANES, LP_CPU_ALL_LANES };

// What a call demands of the lanes that it reads.
enum { LP_CPU_BROADCAST, LP_CPU_NON_UNIFORM_BROADCAST, LP_CPU_SHUFFLE, LP_CPU_RELATIVE_SHUFFLE };

enum { LP_CPU_add, LP_CPU_mul, LP_CPU_min, LP_CPU_max, LP_CPU_and, LP_CPU_or, LP_CPU_xor };
enum { LP_CPU_reduce, LP_CPU_scan_inclusive, LP_CPU_scan_exclusive };
