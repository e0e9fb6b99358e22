// What transformed kernels and the host both read. It is C++ and OpenCL C, on 64-bit Linux.
#pragma once

// A work-group, and the range that it is in.
typedef struct {
  unsigned long global_size[3];
  unsigned long offset[3];
  unsigned long groups[3];
  unsigned long id[3];
  unsigned long findings;  // The address of LP_CPU_FINDINGS records, or 0.
  unsigned enqueued_size[3];
  unsigned local_size[3];  // Less than that at the end of a range that is no multiple of it.
  unsigned dimensions;
  unsigned seed;
} lp_cpu_group;

// The first hidden argument of a kernel that the layer launches.
typedef struct {
  lp_cpu_group range;  // All but `id` and `local_size`.
  // How many work-groups have been taken. Every core writes it, so it starts a cache line.
  unsigned long tickets __attribute__((aligned(128)));
  unsigned long batch;  // How many a core takes at once.
} lp_cpu_launch;

enum lp_cpu_fault {
  LP_CPU_PARTIAL_CALL,
  LP_CPU_PARTIAL_BARRIER,
  LP_CPU_DIFFERING_SOURCE,
  LP_CPU_ABSENT_SOURCE,
  LP_CPU_IDLE_SOURCE,
  LP_CPU_SHORT_BLOCK,
  LP_CPU_MISALIGNED_BLOCK,
};

// How much is checked.
enum lp_cpu_checks { LP_CPU_NO_CHECKS, LP_CPU_USUAL_CHECKS, LP_CPU_SHUFFLE_CHECKS };

// The first case of one fault at one place. The records are a hash table that processes share.
enum { LP_CPU_FINDINGS = 1024 };
typedef struct {
  unsigned long key;  // 0 while the record is free.
  unsigned long group[3];
  unsigned long lanes;
  unsigned subgroup;
  unsigned fault;
  char place[464];  // As in "file.cl:12: in kernel sum".
} lp_cpu_finding;

// The file that `lanepack run --check` shares with its program.
typedef struct {
  lp_cpu_finding findings[LP_CPU_FINDINGS];
  unsigned long launches;
} lp_cpu_report;
