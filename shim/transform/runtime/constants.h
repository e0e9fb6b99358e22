// What the passes and the OpenCL C of this folder all know. It is C++ and OpenCL C.
#pragma once

// The room for an lp_cpu_schedule.
enum { LP_CPU_SCHEDULE_BYTES = 128 };

// Who must make a call.
enum { LP_CPU_ANY_LANES, LP_CPU_ALL_LANES };

// What a call demands of the lanes that it reads.
enum { LP_CPU_BROADCAST, LP_CPU_NON_UNIFORM_BROADCAST, LP_CPU_SHUFFLE, LP_CPU_RELATIVE_SHUFFLE };

enum { LP_CPU_add, LP_CPU_mul, LP_CPU_min, LP_CPU_max, LP_CPU_and, LP_CPU_or, LP_CPU_xor };
enum { LP_CPU_reduce, LP_CPU_scan_inclusive, LP_CPU_scan_exclusive };
