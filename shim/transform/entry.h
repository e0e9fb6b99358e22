// What the kernels that entry.cpp writes are made of. Their parameters have the user's names, so
// the names here are reserved ones.

#define __LP_FRAME_ALIGNMENT 512  // As in abi/protocol.hpp.

LP_CPU_INLINE lp_cpu_pointer __lp_aligned(ulong address) {
  return LP_CPU_ADDRESS(address + __LP_FRAME_ALIGNMENT - 1 & -__LP_FRAME_ALIGNMENT);
}

LP_CPU_INLINE ulong __lp_frame_bytes(const private lp_cpu_group* group, ulong bytes, uint width,
                                     bool together) {
  const private uint* size = group->enqueued_size;
  return together ? bytes * ((size[0] + width - 1) / width) * size[1] * size[2] : bytes;
}

#if LP_CPU_HAS_LAYER

// Work-groups start in order, so one that waits for an earlier one is never stuck. `batch` has the
// tickets that this core has taken and not used: the first, and their end.
LP_CPU_APART bool __lp_take_group(global lp_cpu_launch* launch, private ulong2* batch,
                                  private lp_cpu_group* group) {
  if (batch->x == batch->y) {
    batch->x = atom_add(&launch->tickets, launch->batch);
    batch->y = batch->x + launch->batch;
  }
  ulong ticket = batch->x++;
  for (uint d = 0; d < 3; ++d) {
    const ulong groups = group->groups[d];
    const ulong size = group->enqueued_size[d];
    group->id[d] = ticket < groups ? ticket : ticket % groups;
    ticket = ticket < groups ? 0 : ticket / groups;
    group->local_size[d] = min(size, group->global_size[d] - group->id[d] * size);
  }
  return ticket == 0;
}

LP_CPU_INLINE ulong __lp_worker(void) { return get_group_id(0); }

// The layer launches a work-item for each core.
#define __LP_HIDDEN \
  global lp_cpu_launch *__lp_launch, lp_cpu_pointer __lp_room, lp_cpu_pointer __lp_variables
#define __LP_RUN(frame_bytes, width, together, call)                                              \
  lp_cpu_group __lp_group = __lp_launch->range;                                                   \
  const ulong __lp_bytes = __lp_frame_bytes(&__lp_group, frame_bytes, width, together);           \
  const lp_cpu_pointer __lp_frames = __lp_aligned((ulong)__lp_room) + __lp_worker() * __lp_bytes; \
  for (ulong2 __lp_batch = 0; __lp_take_group(__lp_launch, &__lp_batch, &__lp_group);) call;

#else

LP_CPU_INLINE bool __lp_is_first(void) {
  return get_local_id(2) == 0 && get_local_id(1) == 0 && get_local_id(0) == 0;
}

#define __LP_EACH(query) \
  { query(0), query(1), query(2) }
LP_CPU_INLINE void __lp_this_group(private lp_cpu_group* group) {
  *group = (lp_cpu_group){__LP_EACH(get_global_size),
                          __LP_EACH(get_global_offset),
                          __LP_EACH(get_num_groups),
                          __LP_EACH(get_group_id),
                          0,
                          __LP_EACH(get_local_size),
                          __LP_EACH(get_local_size),
                          get_work_dim()};
}

// A kernel has no malloc, so frames that a thread's stack may not hold come from Linux itself.
#define __LP_STACK_BYTES (1 << 20)

#if defined(__linux__) && defined(__x86_64__)
enum { __LP_WRITE = 1, __LP_MMAP = 9, __LP_MUNMAP = 11 };
#define __LP_SYSTEM_CALL                                                        \
  "mov %0, %%rax\nmov %1, %%rdi\nmov %2, %%rsi\nmov %3, %%rdx\nmov %4, %%r10\n" \
  "mov $-1, %%r8\nmov $0, %%r9\nsyscall\nmov %%rax, %0"
#define __LP_SYSTEM_REGISTERS "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11"
#elif defined(__linux__) && defined(__aarch64__)
enum { __LP_WRITE = 64, __LP_MMAP = 222, __LP_MUNMAP = 215 };
#define __LP_SYSTEM_CALL                                         \
  "mov x8, %0\nmov x0, %1\nmov x1, %2\nmov x2, %3\nmov x3, %4\n" \
  "mov x4, -1\nmov x5, 0\nsvc 0\nmov %0, x0"
#define __LP_SYSTEM_REGISTERS "x0", "x1", "x2", "x3", "x4", "x5", "x8"
#else
#error "transformed kernels run on Linux, on x86-64 or AArch64"
#endif

LP_CPU_APART long __lp_system_call(long number, long a, long b, long c, long d) {
  __asm__ volatile(__LP_SYSTEM_CALL
                   : "+r"(number)
                   : "r"(a), "r"(b), "r"(c), "r"(d)
                   : __LP_SYSTEM_REGISTERS, "cc", "memory");
  return number;
}

static constant char __lp_no_memory[] =
    "lanepack: out of memory for the private arrays of a work-group; make either smaller\n";

// A kernel cannot return an error either.
LP_CPU_APART ulong __lp_map(ulong bytes) {
  const long read_write = 3, private_anonymous_unreserved = 0x4022;
  const long address =
      __lp_system_call(__LP_MMAP, 0, bytes, read_write, private_anonymous_unreserved);
  if (address >= 0) return address;
  __lp_system_call(__LP_WRITE, 2, (long)__lp_no_memory, sizeof(__lp_no_memory) - 1, 0);
  __builtin_trap();
}

// The first work-item does its whole group's work.
#define __LP_RUN(frame_bytes, width, together, call)                                      \
  if (__lp_is_first()) {                                                                  \
    lp_cpu_group __lp_group;                                                              \
    __lp_this_group(&__lp_group);                                                         \
    const ulong __lp_bytes = __lp_frame_bytes(&__lp_group, frame_bytes, width, together); \
    const lp_cpu_pointer __lp_frames =                                                    \
        __lp_aligned(__lp_bytes == 0 ? 0                                                  \
                     : __lp_bytes <= __LP_STACK_BYTES                                     \
                         ? (ulong)__builtin_alloca(__lp_bytes + __LP_FRAME_ALIGNMENT)     \
                         : __lp_map(__lp_bytes));                                         \
    call;                                                                                 \
    if (__lp_bytes > __LP_STACK_BYTES)                                                    \
      __lp_system_call(__LP_MUNMAP, (long)__lp_frames, __lp_bytes, 0, 0);                 \
  }

#endif
