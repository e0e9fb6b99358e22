// What happens at a site, once for all the `lanes` that have come to it. The parameters after those
// have the lowest lane's values.

LP_CPU_INLINE ulong __lp_meet(LP_CPU_MEETING, uint who) {
  if (who == LP_CPU_ALL_LANES)
    lp_cpu_blame(frame, place, LP_CPU_PARTIAL_CALL, frame->lanes & ~lanes);
  return lanes;
}

LP_CPU_APART ulong __lp_meet_to_vote(LP_CPU_MEETING, uint who, lp_cpu_pointer votes) {
  ulong ballot = 0;
  LP_CPU_FOR_LANES(lane, __lp_meet(frame, place, lanes, who)) ballot |= (ulong)votes[lane] << lane;
  return ballot;
}

LP_CPU_APART void __lp_meet_to_move(LP_CPU_MEETING, uint rule, const global uint* sources) {
  ulong differing = 0;
  ulong absent = 0;
  ulong idle = 0;
  LP_CPU_FOR_LANES(lane, lanes) {
    const ulong source = sources[lane] < 64 ? 1ul << sources[lane] : 0;
    differing |= (ulong)(sources[lane] != sources[__lp_lowest(lanes)]) << lane;
    absent |= (ulong)((source & frame->lanes) == 0) << lane;
    idle |= (ulong)((source & frame->lanes & ~lanes) != 0) << lane;
  }
  if (rule == LP_CPU_BROADCAST) __lp_meet(frame, place, lanes, LP_CPU_ALL_LANES);
  if (rule == LP_CPU_BROADCAST || rule == LP_CPU_NON_UNIFORM_BROADCAST) {
    lp_cpu_blame(frame, place, LP_CPU_DIFFERING_SOURCE, differing);
    lp_cpu_blame(frame, place, LP_CPU_ABSENT_SOURCE, absent);
  }
  if (LP_CPU_CHECKS == LP_CPU_SHUFFLE_CHECKS && rule != LP_CPU_BROADCAST) {
    // Every scan that is written with shuffles reads past the edge, and drops the value.
    lp_cpu_blame(frame, place, LP_CPU_IDLE_SOURCE, rule == LP_CPU_SHUFFLE ? absent | idle : idle);
  }
}

LP_CPU_INLINE ulong __lp_meet_at_block(LP_CPU_MEETING, uint width, ulong start, uint alignment) {
  __lp_meet(frame, place, lanes, LP_CPU_ALL_LANES);
  lp_cpu_blame(frame, place, LP_CPU_SHORT_BLOCK, ~0ul >> (64 - width) & ~frame->lanes);
  lp_cpu_blame(frame, place, LP_CPU_MISALIGNED_BLOCK, start % alignment != 0 ? lanes : 0);
  return start;
}

#define LP_CPU_COMBINE_INTEGERS(a, b)          \
  op == LP_CPU_add   ? (ulong)(a) + (ulong)(b) \
  : op == LP_CPU_mul ? (ulong)(a) * (ulong)(b) \
  : op == LP_CPU_min ? (ulong)min(a, b)        \
  : op == LP_CPU_max ? (ulong)max(a, b)        \
  : op == LP_CPU_and ? (ulong)((a) & (b))      \
  : op == LP_CPU_or  ? (ulong)((a) | (b))      \
                     : (ulong)((a) ^ (b))

// Min and max pass over a NaN.
#define LP_CPU_COMBINE_FLOATS(a, b)                                      \
  op == LP_CPU_add                                           ? (a) + (b) \
  : op == LP_CPU_mul                                         ? (a) * (b) \
  : (op == LP_CPU_min ? (b) < (a) : (b) > (a)) || (a) != (a) ? (b)       \
                                                             : (a)

// Replaces each lane's value with its result. Values are combined in the order of their lanes.
#define LP_CPU_FOLD(T, COMBINE)                                                                    \
  LP_CPU_APART void __lp_meet_to_fold_##T(LP_CPU_MEETING, uint who, lp_cpu_pointer posts, uint op, \
                                          uint shape, uint cluster, T identity) {                  \
    global T* values = (global T*)posts;                                                           \
    const uint size = clamp(cluster, 1u, 64u);                                                     \
    for (ulong rest = __lp_meet(frame, place, lanes, who); rest != 0;) {                           \
      const uint first = __lp_lowest(rest);                                                        \
      const ulong members = rest & ~0ul >> (64 - size) << (first & -size);                         \
      T total = identity;                                                                          \
      LP_CPU_FOR_LANES(lane, members) {                                                            \
        const T before = total;                                                                    \
        total = lane == first ? values[lane] : (T)(COMBINE(before, values[lane]));                 \
        values[lane] = shape == LP_CPU_scan_exclusive ? before : total;                            \
      }                                                                                            \
      if (shape == LP_CPU_reduce) LP_CPU_FOR_LANES(lane, members) values[lane] = total;            \
      rest &= ~members & (rest - 1);                                                               \
    }                                                                                              \
  }
LP_CPU_FOLD(long, LP_CPU_COMBINE_INTEGERS)
LP_CPU_FOLD(ulong, LP_CPU_COMBINE_INTEGERS)
LP_CPU_FOLD(float, LP_CPU_COMBINE_FLOATS)
LP_CPU_FOLD(double, LP_CPU_COMBINE_FLOATS)
