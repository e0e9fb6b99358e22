// Which subgroup of a work-group runs next. A *round* gives each a turn, in order.
//
// All of this is inlined, and the version's width and flags are then constants.

_Static_assert(sizeof(lp_cpu_turn) <= LP_CPU_TURN_BYTES, "");

LP_CPU_INLINE bool __lp_is_whole(const global lp_cpu_group* group, uint width) {
  const ulong sizes = group->offset[0] | group->global_size[0] | group->enqueued_size[0];
  return sizes % width == 0 && group->offset[0] + group->global_size[0] <= 0x7fffffff;
}

LP_CPU_INLINE bool __lp_is_one_wide(const global lp_cpu_group* group, uint width) {
  return __lp_is_whole(group, width) && group->enqueued_size[0] == width;
}

LP_CPU_INLINE bool __lp_is_narrow(const global lp_cpu_group* group, uint width) {
  return group->local_size[0] <= 4;
}

LP_CPU_INLINE global uint* lp_cpu_resume_of(const global lp_cpu_turn* turn, uint subgroup) {
  const ulong place = (turn->flags & LP_CPU_TOGETHER) != 0 ? subgroup : 0;
  return (global uint*)(turn->frames + place * turn->bytes);
}

LP_CPU_INLINE void lp_cpu_count_lanes(global lp_cpu_turn* turn) {
  const uint left = turn->row_length - turn->column * turn->width;
  const bool is_short = (turn->flags & LP_CPU_WHOLE) == 0 && left < turn->width;
  turn->lanes = ~0ul >> (64 - (is_short ? left : turn->width));
}

LP_CPU_INLINE void __lp_begin_turns(global lp_cpu_turn* turn, const global lp_cpu_group* group,
                                    lp_cpu_pointer frames, uint width, uint flags, uint bytes) {
  const uint columns = group->local_size[0];
  const uint rows = group->local_size[1] * group->local_size[2];
  *turn = (lp_cpu_turn){.group = *group,
                        .subgroups = (columns * rows + width - 1) / width,
                        .bytes = bytes,
                        .frames = frames,
                        .width = width,
                        .flags = flags,
                        .row_length = (flags & LP_CPU_IN_ROWS) != 0 ? columns : columns * rows,
                        .is_first = true};
  lp_cpu_count_lanes(turn);
}

LP_CPU_INLINE ulong __lp_existing(const global lp_cpu_turn* turn) { return turn->lanes; }

LP_CPU_INLINE lp_cpu_pointer __lp_frame_of_turn(const global lp_cpu_turn* turn) {
  return (lp_cpu_pointer)lp_cpu_resume_of(turn, turn->subgroup);
}

// LP_CPU_FINISHED also stands for a subgroup that must wait longer.
LP_CPU_INLINE uint __lp_resume_turn(global lp_cpu_turn* turn) {
  if ((turn->flags & LP_CPU_TOGETHER) == 0 || turn->is_first) return LP_CPU_STARTING;
  const uint resume = *lp_cpu_resume_of(turn, turn->subgroup);
  if ((turn->flags & LP_CPU_WAITS) == 0 || resume % 2 == 0 || turn->is_open) return resume;
  turn->any_blocked = true;
  return LP_CPU_FINISHED;
}

// Most loops with an atomic wait for nobody, so others get a turn only now and then.
LP_CPU_INLINE bool __lp_has_waited_long(global lp_cpu_turn* turn) {
  return ++turn->trips % 32 == 0;
}

LP_CPU_INLINE void __lp_end_turn(global lp_cpu_turn* turn, uint resume) {
  if ((turn->flags & LP_CPU_TOGETHER) != 0) *lp_cpu_resume_of(turn, turn->subgroup) = resume;
  if (resume % 2 != 0) turn->any_blocked = true;
  if (resume % 2 == 0 && resume != LP_CPU_FINISHED) turn->any_paused = true;
}

// False at the end of a round.
LP_CPU_INLINE bool lp_cpu_next_subgroup(global lp_cpu_turn* turn) {
  ++turn->subgroup;
  if (__builtin_expect(++turn->column * turn->width < turn->row_length, 1)) return true;
  turn->column = 0;
  if ((turn->flags & LP_CPU_IN_ROWS) != 0) {
    if (++turn->row < turn->group.local_size[1]) return true;
    turn->row = 0;
    if (++turn->plane < turn->group.local_size[2]) return true;
  }
  turn->subgroup = turn->plane = 0;
  return false;
}

// Barriers open when no subgroup can go on without that. False when all have finished.
LP_CPU_INLINE bool __lp_next_turn(global lp_cpu_turn* turn) {
  if (!lp_cpu_next_subgroup(turn)) {
    if (!turn->any_paused && !turn->any_blocked) return false;
    turn->is_open = !turn->any_paused;
    turn->is_first = turn->any_paused = turn->any_blocked = false;
  }
  lp_cpu_count_lanes(turn);
  return true;
}
