// Which subgroup and lane of a work-group runs next.

enum { LP_CPU_READY, LP_CPU_AT_BARRIER, LP_CPU_DONE };

#define LP_CPU_WAITING(stretch) ((global ulong*)(frame + 1))[stretch]

typedef struct {
  const global lp_cpu_group* group;
  lp_cpu_pointer frames;
  uint width;
  uint frame_bytes;
  bool together;  // Subgroups may wait for each other, so each has a frame. Otherwise they share.
  uint subgroups;
  uint random;
  uint first;  // The subgroup that starts this round,
  uint turn;   // and how many have had their turn.
  bool started;
  bool blamed;
} lp_cpu_schedule;
_Static_assert(sizeof(lp_cpu_schedule) <= LP_CPU_SCHEDULE_BYTES, "");

LP_CPU_INLINE uint lp_cpu_stir(uint bits) {
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du + 0x9e3779b9u;
  return bits ^ bits >> 13;
}

// The next of the lanes that have yet to run a stretch.
LP_CPU_INLINE uint __lp_pick(global lp_cpu_frame* frame, ulong left, uint width) {
  frame->random = lp_cpu_stir(frame->random);
  const ulong later = left & ~0ul << frame->random % width;
  return __lp_lowest(later != 0 ? later : left);
}

LP_CPU_INLINE ulong __lp_without(ulong left, uint picked) { return left ^ 1ul << picked; }

// The three ways in which a subgroup's turn ends, and where its next one starts.
LP_CPU_INLINE void __lp_block(global lp_cpu_frame* frame, uint resume, const global char* place) {
  frame->state = LP_CPU_AT_BARRIER;
  frame->resume = resume;
  frame->place = place;
}
LP_CPU_INLINE void __lp_yield(global lp_cpu_frame* frame, uint resume) { frame->resume = resume; }
LP_CPU_INLINE void __lp_finish(global lp_cpu_frame* frame) { frame->state = LP_CPU_DONE; }
LP_CPU_INLINE uint __lp_resume(global lp_cpu_frame* frame) { return frame->resume; }

LP_CPU_INLINE global lp_cpu_frame* lp_cpu_frame_of(const global lp_cpu_schedule* s, uint subgroup) {
  return (global lp_cpu_frame*)(s->frames + (s->together ? subgroup : 0) * (ulong)s->frame_bytes);
}

LP_CPU_INLINE void lp_cpu_start_round(global lp_cpu_schedule* s) {
  s->turn = 0;
  s->first = (s->random = lp_cpu_stir(s->random)) % s->subgroups;
}

LP_CPU_APART void __lp_begin(global lp_cpu_schedule* s, const global lp_cpu_group* group,
                             lp_cpu_pointer frames, uint width, uint frame_bytes, uint stretches,
                             bool together) {
  const uint items = group->local_size[0] * group->local_size[1] * group->local_size[2];
  const uint number =
      (group->id[2] * group->groups[1] + group->id[1]) * group->groups[0] + group->id[0];
  *s = (lp_cpu_schedule){group, frames, width, frame_bytes, together};
  s->subgroups = (items + width - 1) / width;
  s->random = lp_cpu_stir(lp_cpu_stir(group->seed) + number);
  for (uint k = 0; k < (together ? s->subgroups : 1); ++k) {
    global lp_cpu_frame* frame = lp_cpu_frame_of(s, k);
    frame->group = group;
    frame->bytes = frame_bytes;
    for (uint stretch = 0; stretch < stretches; ++stretch) LP_CPU_WAITING(stretch) = 0;
  }
  lp_cpu_start_round(s);
}

LP_CPU_INLINE void lp_cpu_start_subgroup(const global lp_cpu_schedule* s,
                                         global lp_cpu_frame* frame, uint subgroup) {
  const uint columns = s->group->local_size[0];
  const uint rows = s->group->local_size[1];
  const uint first = subgroup * s->width;
  const uint size = min(s->width, columns * rows * s->group->local_size[2] - first);
  uint3 id = (uint3)(first, 0, 0);
  if (first >= columns)
    id = (uint3)(first % columns, first / columns % rows, first / columns / rows);
  for (uint lane = 0; lane < size; ++lane) {
    frame->local_id[0][lane] = id.x;
    frame->local_id[1][lane] = id.y;
    frame->local_id[2][lane] = id.z;
    if (++id.x < columns) continue;
    id = id.y + 1 < rows ? (uint3)(0, id.y + 1, id.z) : (uint3)(0, 0, id.z + 1);
  }
  frame->subgroup = subgroup;
  frame->subgroups = s->subgroups;
  frame->random = s->random + subgroup;
  frame->resume = 0;
  frame->state = LP_CPU_READY;
  LP_CPU_WAITING(0) = frame->lanes = ~0ul >> (64 - size);
}

// After one such fault the barriers are out of step, and more reports would mislead.
LP_CPU_INLINE void lp_cpu_check_barriers(global lp_cpu_schedule* s) {
  const global lp_cpu_frame* before = 0;
  for (uint k = 0; k < s->subgroups; ++k) {
    const global lp_cpu_frame* there = lp_cpu_frame_of(s, k);
    if (there->state != LP_CPU_AT_BARRIER || (before && before->resume == there->resume)) continue;
    before = there;
    for (uint other = 0; other < s->subgroups; ++other) {
      global lp_cpu_frame* frame = lp_cpu_frame_of(s, other);
      const ulong missing = frame->lanes & ~LP_CPU_WAITING(there->resume / 2);
      lp_cpu_blame(frame, there->place, LP_CPU_PARTIAL_BARRIER, missing);
      s->blamed |= missing != 0;
    }
  }
}

// Opens the barrier if no subgroup can go on without that. False if the work-group is done.
LP_CPU_INLINE bool lp_cpu_end_round(global lp_cpu_schedule* s) {
  bool blocked = false;
  for (uint k = 0; s->together && k < s->subgroups; ++k) {
    if (lp_cpu_frame_of(s, k)->state == LP_CPU_READY) return true;
    blocked |= lp_cpu_frame_of(s, k)->state == LP_CPU_AT_BARRIER;
  }
  if (!blocked) return false;
  if (!s->blamed) lp_cpu_check_barriers(s);
  for (uint k = 0; k < s->subgroups; ++k) {
    global lp_cpu_frame* frame = lp_cpu_frame_of(s, k);
    if (frame->state == LP_CPU_AT_BARRIER) frame->state = LP_CPU_READY;
  }
  return true;
}

// The subgroup to run until it ends, yields or meets a barrier. Null when all have ended.
LP_CPU_APART global void* __lp_next(global lp_cpu_schedule* s) {
  for (;;) {
    while (s->turn < s->subgroups) {
      uint subgroup = s->first + s->turn++;
      if (subgroup >= s->subgroups) subgroup -= s->subgroups;
      global lp_cpu_frame* frame = lp_cpu_frame_of(s, subgroup);
      if (!s->started) lp_cpu_start_subgroup(s, frame, subgroup);
      if (frame->state == LP_CPU_READY) return frame;
    }
    s->started = true;
    if (!lp_cpu_end_round(s)) return 0;
    lp_cpu_start_round(s);
  }
}
