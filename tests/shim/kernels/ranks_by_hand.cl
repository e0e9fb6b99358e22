// ranks.cl as one would write it for a single vendor.

#ifdef __NVPTX__
kernel void ranks(global uint* x) {
  uint ballot, below;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                   : "=r"(ballot)
                   : "r"(x[get_global_id(0)]));
  __asm__("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  x[get_global_id(0)] = popcount(ballot & below);
}
#else
__attribute__((intel_reqd_sub_group_size(LP_WIDTH))) kernel void ranks(global uint* x) {
  const uint ballot = sub_group_ballot(x[get_global_id(0)] != 0).x;
  x[get_global_id(0)] = popcount(ballot & ((1u << get_sub_group_local_id()) - 1));
}
#endif
