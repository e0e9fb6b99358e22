// A ulong that sorts as a number of any type does, with NaN lowest. `compact --by` may give any
// type for integer items, and a float would round the long ones.
#define RANK_OF static inline __attribute__((overloadable)) ulong lanepack_rank_of

RANK_OF(ulong number) { return number; }
RANK_OF(uint number) { return number; }
RANK_OF(long number) { return (ulong)number ^ 1ul << 63; }
RANK_OF(int number) { return lanepack_rank_of((long)number); }
RANK_OF(float number) {
  return isnan(number) ? 0 : lanepack_rank_of(lpk_order_uint(as_uint(number)));
}
#if LPK_FP64
RANK_OF(double number) {
  return isnan(number) ? 0 : lanepack_rank_of(lpk_order_ulong(as_ulong(number)));
}
#endif
