// What the kernels that entry.cpp writes are made of. Their parameters have the user's names, so
// the names here are reserved ones.
//
// A kernel has __LP_HIDDEN after its own parameters. Its chosen work-item calls a function that
// takes __LP_RANGE and those parameters, and is all __LP_RUN. That is apart because PoCL copies a
// kernel's arrays for each work-item, and PoCL 3.1 gives one byte to an array of variable length.

#define __LP_FRAME_ALIGNMENT 512  // As in abi/protocol.hpp.

LP_CPU_INLINE lp_cpu_pointer __lp_aligned(ulong address) {
  return LP_CPU_ADDRESS(address + __LP_FRAME_ALIGNMENT - 1 & -__LP_FRAME_ALIGNMENT);
}

LP_CPU_INLINE ulong __lp_frame_bytes(const private lp_cpu_group* group, ulong bytes, uint width,
                                     bool together) {
  const private uint* size = group->enqueued_size;
  return together ? bytes * ((size[0] + width - 1) / width) * size[1] * size[2] : bytes;
}

// Where a kernel cannot tell its work-groups apart, the range's x is cut into runs of whole
// subgroups, and a work-group does those that start in it. It gives their start and their end. A
// run is long enough to pay for a call, as far as that leaves one for every core.
LP_CPU_INLINE ulong2 __lp_share(ulong id, uint size, ulong offset, ulong all, ulong rows,
                                uint width) {
  const ulong run = all * rows >= 256 * 256                      ? 256
                    : all * rows >= 128 * width || size >= width ? width
                                                                 : 1;
  const ulong first = id * size;
  const ulong end = first + size + (-(offset + first + size) & run - 1);
  return (ulong2)(first == 0 ? 0 : first + (-(offset + first) & run - 1), end < all ? end : all);
}

// Makes `group` the start of the share: its whole subgroups, or a short one. It returns how long.
LP_CPU_INLINE uint __lp_regroup(private lp_cpu_group* group, ulong2 share, uint width,
                                bool reads_size) {
  group->id[0] = 0;
  group->offset[0] += share.x;
  const uint all = share.y - share.x;
  const uint head = -group->offset[0] % width;
  const uint size = head != 0 ? (head < all ? head : all) : all >= width ? all - all % width : all;
  group->local_size[0] = group->enqueued_size[0] = size;
  if (!reads_size) group->global_size[0] = size;
  return size;
}

#define __LP_REGROUPED(width, reads_size, call)                                                   \
  for (ulong2 share = __lp_share(group.id[0], group.enqueued_size[0], group.offset[0],            \
                                 group.global_size[0], group.groups[1] * group.groups[2], width); \
       share.x < share.y;) {                                                                      \
    lp_cpu_group given = group, group = given;                                                    \
    share.x += __lp_regroup(&group, share, width, reads_size);                                    \
    call;                                                                                         \
  }

// PoCL 7.1 drops `noinline`, but nothing can inline a function that takes a label's address.
#define __LP_STAY_APART \
  __lp_here:            \
  __asm__ volatile("" ::"r"(&&__lp_here));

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

// The layer launches a work-group of one for each core.
LP_CPU_INLINE bool __lp_is_chosen(void) { return true; }
LP_CPU_INLINE bool __lp_has_share(uint width) { return true; }
LP_CPU_INLINE ulong __lp_worker(void) { return get_group_id(0); }

#define __LP_HIDDEN \
  global lp_cpu_launch *__lp_launch, lp_cpu_pointer __lp_room, lp_cpu_pointer __lp_variables
#define __LP_RANGE global lp_cpu_launch *launch, lp_cpu_pointer room, ulong worker
#define __LP_THIS_RANGE __lp_launch, __lp_room, __lp_worker()

#define __LP_RUN(frame_bytes, width, together, call)                                               \
  lp_cpu_group group = launch->range;                                                              \
  const lp_cpu_pointer frames =                                                                    \
      __lp_aligned((ulong)room) + worker * __lp_frame_bytes(&group, frame_bytes, width, together); \
  for (ulong2 batch = 0; __lp_take_group(launch, &batch, &group);) call;

#else

// An empty statement of assembly would do, but PoCL 5 crashes on any in a kernel.
void __lp_keep_apart(void) __asm__("llvm.sideeffect");

// The last work-item does its whole group's work. Tests that match the ends of PoCL's loops over
// the work-items, each kept apart from the next, let 3.1, 5 and 7.1 fold those loops away.
LP_CPU_INLINE bool __lp_is_chosen(void) {
  if (get_local_id(0) + 1 < get_local_size(0)) return false;
  __lp_keep_apart();
  if (get_local_id(1) + 1 < get_local_size(1)) return false;
  __lp_keep_apart();
  return get_local_id(2) + 1 >= get_local_size(2);
}

// It spares the others a call.
LP_CPU_INLINE bool __lp_has_share(uint width) {
  const ulong2 share = __lp_share(get_group_id(0), get_local_size(0), get_global_offset(0),
                                  get_global_size(0), get_num_groups(1) * get_num_groups(2), width);
  return share.x < share.y;
}

#define __LP_THREE(before, name) before name##0, before name##1, before name##2
#define __LP_RANGE                                                             \
  __LP_THREE(ulong, id), __LP_THREE(ulong, groups), __LP_THREE(ulong, offset), \
      __LP_THREE(uint, size), uint dimensions

LP_CPU_INLINE ulong __lp_id(uint d) { return get_group_id(d); }
LP_CPU_INLINE ulong __lp_groups(uint d) { return get_num_groups(d); }
LP_CPU_INLINE ulong __lp_offset(uint d) { return get_global_offset(d); }
LP_CPU_INLINE uint __lp_size(uint d) { return get_local_size(d); }
LP_CPU_INLINE uint __lp_dimensions(void) { return get_work_dim(); }
#define __LP_EACH(query) query(0), query(1), query(2)
#define __LP_THIS_RANGE                                                                     \
  __LP_EACH(__lp_id), __LP_EACH(__lp_groups), __LP_EACH(__lp_offset), __LP_EACH(__lp_size), \
      __lp_dimensions()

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
  const long access = 3;     // To read and write.
  const long kind = 0x4022;  // Private, anonymous and not reserved.
  const long address = __lp_system_call(__LP_MMAP, 0, bytes, access, kind);
  if (address >= 0) return address;
  __lp_system_call(__LP_WRITE, 2, (long)__lp_no_memory, sizeof(__lp_no_memory) - 1, 0);
  __builtin_trap();
}

#define __LP_RUN(frame_bytes, width, together, call)                                      \
  const lp_cpu_group group = {{groups0 * size0, groups1 * size1, groups2 * size2},        \
                              {__LP_THREE(, offset)},                                     \
                              {__LP_THREE(, groups)},                                     \
                              {__LP_THREE(, id)},                                         \
                              0,                                                          \
                              {__LP_THREE(, size)},                                       \
                              {__LP_THREE(, size)},                                       \
                              dimensions};                                                \
  const ulong bytes = __lp_frame_bytes(&group, frame_bytes, width, together);             \
  const lp_cpu_pointer frames = __lp_aligned(                                             \
      bytes == 0                  ? 0                                                     \
      : bytes <= __LP_STACK_BYTES ? (ulong)__builtin_alloca(bytes + __LP_FRAME_ALIGNMENT) \
                                  : __lp_map(bytes));                                     \
  call;                                                                                   \
  if (bytes > __LP_STACK_BYTES) __lp_system_call(__LP_MUNMAP, (long)frames, bytes, 0, 0);

#endif
