#define FACTS 24

#define NOTE_FACTS(out)                                                                    \
  size_t place = 0;                                                                        \
  for (int axis = 2; axis >= 0; --axis)                                                    \
    place = place * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis); \
  global uint* own = out + FACTS * place;                                                  \
  for (int axis = 0; axis < 3; ++axis, own += 8) {                                         \
    own[0] = get_global_id(axis);                                                          \
    own[1] = get_local_id(axis);                                                           \
    own[2] = get_group_id(axis);                                                           \
    own[3] = get_global_size(axis);                                                        \
    own[4] = get_local_size(axis);                                                         \
    own[5] = get_enqueued_local_size(axis);                                                \
    own[6] = get_num_groups(axis);                                                         \
    own[7] = get_work_dim();                                                               \
  }

kernel void facts(global uint* out) { NOTE_FACTS(out) }

__attribute__((noinline)) void note_facts(global uint* out){NOTE_FACTS(out)}

kernel void facts_from_a_function(global uint* out) {
  note_facts(out);
}

__attribute__((reqd_work_group_size(4, 3, 1))) kernel void facts_in_fours(global uint* out) {
  NOTE_FACTS(out)
}
