// Keeps PoCL from miscompiling the emulation's barriers. docs/subgroups.md says what is left.
//
// PoCL makes a loop over the work-items of the code between two barriers. After a barrier in a
// branch it copies the rest of the kernel once for each edge that leaves the branch, and sends the
// whole work-group down the edge that the first work-item takes. So a branch on the lane must end
// before the branch around it does, and the optimiser likes to merge the two ends.

// The host passes PoCL's major version. Subgroups came with 4, and clang 19 with 7.
#if !defined(LP_DETAIL_POCL) && !defined(cl_khr_subgroups) && __clang_major__ < 16
#define LP_DETAIL_POCL 3
#elif !defined(LP_DETAIL_POCL)
#define LP_DETAIL_POCL (__clang_major__ >= 19 ? 7 : 4)
#endif

#if LP_DETAIL_POCL >= 7

// PoCL 7 has a sound method too, which it takes for a kernel that has a loop with a barrier and two
// exits. This one never runs.
#define LP_DETAIL_GUARD_BARRIERS() lp_detail_guard_barriers();
LP_DETAIL_INLINE void lp_detail_guard_barriers(void) {
  volatile uint never = 0;
  while (never) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (never) break;
    never = 0;
  }
}

#elif LP_DETAIL_POCL <= 3

// Holds for the rest of the program, since the ends may also be merged in any helper. PoCL 5 and 6
// merge them even so.
#pragma clang optimize off

#endif
