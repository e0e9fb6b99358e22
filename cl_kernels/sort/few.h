// In place of merge.cl's other kernels, for so few items that each can have a cluster of lanes. On
// a large GPU that takes less time than more launches.
//
// In the first pass, a cluster compares its item with all the others of its run. If a segment has
// several runs, a second merges them all at once: each lane of the cluster searches one.
#pragma once

#include "sort/checksum.h"
#include "sort/runs.h"

#if !LPK_VECTOR && !LPK_HAS_OFFSETS

#define LPK_CLUSTER (LPK_WORK_GROUP < 32 ? LPK_WORK_GROUP : 32)
#define LPK_CLUSTERS (LPK_WORK_GROUP / LPK_CLUSTER)

// How many go before item `own` of a segment of `size`, in the sorted runs that `member` searches.
LPK_INLINE uint lpk_count_in_runs(const lpk_segmented_sort_job* job, global const lpk_key* keys,
                                  uint size, uint own, uint member) {
  const lpk_key item = keys[own];
  uint count = 0;
  LPK_DONT_UNROLL for (uint first = member * job->run; first < size;
                       first += LPK_CLUSTER * job->run) {
    const bool is_own = own - first < job->run;
    uint low = is_own ? own : first;
    LPK_BINARY_SEARCH(uint, low, is_own ? own : min(first + job->run, size), middle,
                      first < own ? !lpk_precedes(job, item, keys[middle])
                                  : lpk_precedes(job, keys[middle], item))
    count += low - first;
  }
  return count;
}

LPK_KERNEL void lpk_sort_few(LPK_PARAMETERS(segmented_sort)) {
  local uint ranks[LPK_CLUSTERS + 1];
  local uint shared[2];
  LPK_OPEN_JOB(segmented_sort);
  const uint cluster = get_local_id(0) / LPK_CLUSTER;
  const uint member = get_local_id(0) % LPK_CLUSTER;
  const ulong position = get_group_id(0) * LPK_CLUSTERS + cluster;
  const bool exists =
      cluster < LPK_CLUSTERS && position < job.launch.whole && lpk_sound_passes(&job) == job.pass;
  if (member == 0) ranks[cluster] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The ranks are cleared before any is added to.

  const lpk_columns from = LPK_READ_IN(&job, job.pass, job.passes);
  const ulong2 part =
      job.pass == 0 ? lpk_part_at(&job, position, job.run) : lpk_segment_at(&job, position);
  if (exists) {
    global const lpk_key* keys = from.keys + part.x;
    const uint size = part.y - part.x, own = position - part.x;
    atomic_add(ranks + cluster, job.pass == 0
                                    ? lpk_count_earlier(&job, keys, size, own, member, LPK_CLUSTER)
                                    : lpk_count_in_runs(&job, keys, size, own, member));
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The ranks are whole before any is read.
  const lpk_columns to = LPK_WRITTEN_IN(&job, job.pass, job.passes);
  uint2 sum = 0;
  if (exists && member == 0) {
    lpk_move(&to, part.x + ranks[cluster], &from, position);
    sum = lpk_hash(part.x + ranks[cluster]) - lpk_hash(position);
  }
  lpk_add_to_checksum(&job, shared, sum);
  lpk_end_checks(job.launch.bound);
}

#endif
