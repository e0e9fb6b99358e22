// What the passes and the OpenCL C of this folder all know. It is C++ and OpenCL C.
#pragma once

// The room for an lp_cpu_schedule, and for an lp_cpu_turn.
enum { LP_CPU_SCHEDULE_BYTES = 128, LP_CPU_TURN_BYTES = 256 };

// What is known of a version of a widened kernel.
enum {
  LP_CPU_WHOLE = 1,  // Every subgroup has all its lanes, and an x that is a multiple of its width.
  LP_CPU_IN_ROWS = 2,   // No subgroup spans two rows.
  LP_CPU_TOGETHER = 4,  // Subgroups may wait for each other, so each has a frame.
  LP_CPU_WAITS = 8,     // They may do so in a loop.
  LP_CPU_SINGLE = 16,   // It is not widened, and each work-item stands for a subgroup.
};

// What a kernel has read of its launch: the work-groups in x, the range's size in x, an id in y.
enum { LP_CPU_READS_GROUP = 1, LP_CPU_READS_SIZE = 2, LP_CPU_READS_ROW = 4 };

// Where a widened subgroup's next turn starts. After these, an odd number is a barrier's.
enum { LP_CPU_STARTING = 0, LP_CPU_FINISHED = 2 };

// Who must make a call.
enum { LP_CPU_ANY_LANES, LP_CPU_ALL_LANES };

// What a call demands of the lanes that it reads.
enum { LP_CPU_BROADCAST, LP_CPU_NON_UNIFORM_BROADCAST, LP_CPU_SHUFFLE, LP_CPU_RELATIVE_SHUFFLE };

enum { LP_CPU_add, LP_CPU_mul, LP_CPU_min, LP_CPU_max, LP_CPU_and, LP_CPU_or, LP_CPU_xor };
enum { LP_CPU_reduce, LP_CPU_scan_inclusive, LP_CPU_scan_exclusive };
