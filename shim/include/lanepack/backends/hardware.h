// The handle of every back end that needs no scratch. It is a constant, and compiles to nothing.

// It has no padding, for which NVIDIA's compiler (driver 580) would keep it in memory.
typedef struct {
  lp_mask divergent;  // Only within an lp_non_uniform_* call.
  lp_mask present;    // If so, the lanes that make the call.
} lp_subgroup;

#define LP_SUBGROUP(name) lp_subgroup name __attribute__((unused)) = {false, 0}
#define LP_SCRATCH_BYTES 0
