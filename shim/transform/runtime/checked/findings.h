// Recording what the checker finds. `lanepack run` reads it when the program has ended.

LP_CPU_APART void lp_cpu_record(const global lp_cpu_frame* frame, const global char* place,
                                uint fault, ulong lanes) {
  global lp_cpu_finding* all = (global lp_cpu_finding*)frame->group->findings;
  ulong key = fault + 1;
  for (uint k = 0; place[k] != 0; ++k) key = (key ^ (uchar)place[k]) * 0x100000001b3ul;
  key |= 1ul << 63;
  for (uint tried = 0; all != 0 && tried < LP_CPU_FINDINGS; ++tried) {
    global lp_cpu_finding* finding = all + (key + tried) % LP_CPU_FINDINGS;
    const ulong held = atom_cmpxchg(&finding->key, 0ul, key);
    if (held == key) return;
    if (held != 0) continue;
    for (uint d = 0; d < 3; ++d) finding->group[d] = frame->group->id[d];
    finding->lanes = lanes;
    finding->subgroup = frame->subgroup;
    finding->fault = fault;
    for (uint k = 0; place[k] != 0 && k + 1 < sizeof(finding->place); ++k)
      finding->place[k] = place[k];
    return;
  }
}

// Does nothing if there are no such `lanes`.
LP_CPU_INLINE void lp_cpu_blame(const global lp_cpu_frame* frame, const global char* place,
                                uint fault, ulong lanes) {
  if (lanes != 0) lp_cpu_record(frame, place, fault, lanes);
}
