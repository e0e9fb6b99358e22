// The handle of every back end that needs no scratch. It is a constant, and compiles to nothing.

#define LP_DETAIL_HARDWARE

// It has no padding, for which NVIDIA's compiler (driver 580) would keep it in memory.
typedef struct {
  lp_mask divergent;  // Only within an lp_non_uniform_* call.
  lp_mask present;    // If so, the lanes that make the call.
} lp_subgroup;

// A value of `divergent` for a lone shuffle or ballot, which need not know who else makes the call.
#define LP_DETAIL_UNCOUNTED 2

#define LP_SUBGROUP(name) lp_subgroup name __attribute__((__unused__)) = {false, 0}
#define LP_SCRATCH_BYTES 0
