// The start of every transformed program. The transform defines LP_CPU_CHECKS before it.
//
// One work-item of the driver runs whole work-groups, so the driver's compiler meets no barrier and
// no subgroup call. A CPU's memory is flat, so every pointer is a global one.

#include "runtime/frame.h"

#pragma clang diagnostic ignored "-Weverything"

#define LP_CPU_INLINE static inline __attribute__((always_inline))
#define LP_CPU_OVERLOAD LP_CPU_INLINE __attribute__((overloadable))
#define LP_CPU_APART static __attribute__((noinline))
// A part of a kernel. Were it static, the optimiser could change its calling convention or move a
// local array's address into it, and PoCL 3.1 would crash on a printf or on that array.
#define LP_CPU_PART __attribute__((noinline, min_vector_width(512)))

typedef __int128 lpcpuhuge;
typedef unsigned __int128 ulpcpuhuge;
typedef global uchar* lp_cpu_pointer;
#define LP_CPU_ADDRESS(p) ((lp_cpu_pointer)(ulong)(p))

LP_CPU_INLINE uint __lp_lowest(ulong lanes) { return __builtin_ctzl(lanes); }

#define LP_CPU_FOR_LANES(lane, lanes) \
  for (ulong left = lanes, lane; left != 0 && (lane = __lp_lowest(left), true); left &= left - 1)

#include "runtime/support/halves.h"

LP_CPU_INLINE void __lp_fence(uint flags) {
  if ((flags & CLK_GLOBAL_MEM_FENCE) != 0) __sync_synchronize();
}
