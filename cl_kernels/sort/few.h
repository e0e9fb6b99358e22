// In place of merge.cl's other kernels, for so few items that each can have a team of lanes. On a
// large GPU that takes less time than more launches.
//
// In the first pass, a team compares its item with all the others of its run. If a segment has
// several runs, a second merges them all at once: each lane of the team searches one for the item.
#pragma once

#define LPK_TEAM (LPK_WORK_GROUP < 32 ? LPK_WORK_GROUP : 32)
#define LPK_TEAMS (LPK_WORK_GROUP / LPK_TEAM)

// How many go before item `own` of a segment of `size`, in the sorted runs that `member` searches.
LPK_INLINE uint lpk_count_in_runs(const lpk_chain* job, global const lpk_key* keys, uint size,
                                  uint own, uint member) {
  const lpk_key item = keys[own];
  uint count = 0;
  LPK_DONT_UNROLL for (uint first = member * job->run; first < size; first += LPK_TEAM * job->run) {
    const bool is_own = own - first < job->run;
    uint low = is_own ? own : first;
    for (uint high = is_own ? own : min(first + job->run, size); low < high;) {
      const uint tried = (low + high) / 2;
      const lpk_key other = keys[tried];
      const bool earlier =
          first < own ? !lpk_precedes(job, item, other) : lpk_precedes(job, other, item);
      low = earlier ? tried + 1 : low;
      high = earlier ? high : tried;
    }
    count += low - first;
  }
  return count;
}

LPK_KERNEL void lpk_sort_few(LPK_PARAMETERS(segmented_sort)) {
  local uint ranks[LPK_TEAMS + 1];
  local uint shared[2];
  LPK_JOB(segmented_sort, job);
  const uint team = get_local_id(0) / LPK_TEAM;
  const uint member = get_local_id(0) % LPK_TEAM;
  const ulong position = get_group_id(0) * LPK_TEAMS + team;
  const bool exists =
      team < LPK_TEAMS && position < job.launch.whole && lpk_sound_passes(&job) == job.pass;
  if (member == 0) ranks[team] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The ranks are cleared before any is added to.

  const lpk_columns from = lpk_read_in(&job, job.pass, job.passes);
  const ulong2 part =
      job.pass == 0 ? lpk_part_at(&job, position, job.run) : lpk_segment_at(&job, position);
  if (exists) {
    global const lpk_key* keys = from.keys + part.x;
    const uint size = part.y - part.x, own = position - part.x;
    atomic_add(ranks + team, job.pass == 0
                                 ? lpk_count_earlier(&job, keys, size, own, member, LPK_TEAM)
                                 : lpk_count_in_runs(&job, keys, size, own, member));
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The ranks are whole before any is read.
  const lpk_columns to = lpk_written_in(&job, job.pass, job.passes);
  uint2 sum = 0;
  if (exists && member == 0) {
    lpk_move(&to, part.x + ranks[team], &from, position);
    sum = lpk_hash(part.x + ranks[team]) - lpk_hash(position);
  }
  lpk_add_to_audit(&job, shared, sum);
  lpk_end_checks(job.launch.bound);
}
