// Stable sort of so few items, in segments of one length, that each can have a cluster of lanes. On
// a large GPU that takes less time than more launches.
//
// In the first pass, a cluster compares its item with all the others of its run. If a segment has
// several runs, a second merges them all at once: each lane of the cluster searches one.
#include "sort/precedes.h"

#define LPK_CLUSTER (LPK_WORK_GROUP < 32 ? LPK_WORK_GROUP : 32)
#define LPK_CLUSTERS (LPK_WORK_GROUP / LPK_CLUSTER)

#if LPK_PTX_SM
#define LPK_COMPARING _Pragma("unroll 8")
#else
#define LPK_COMPARING LPK_STRIDED
#endif

// How many go before item `own` of a run of `size`, among those that `member` compares it with.
LPK_INLINE uint lpk_count_earlier(const lpk_segmented_sort_job* job, global const lpk_key* keys,
                                  uint size, uint own, uint member) {
  const lpk_key item = keys[own];
  uint count = 0;
  const uint earlier = lpk_divide_up(sub_sat(own, member), LPK_CLUSTER);
  keys += member;
  LPK_COMPARING for (uint k = 0; k < earlier; ++k, keys += LPK_CLUSTER) count +=
      !lpk_precedes(job, item, *keys);
  const uint skipped = member + earlier * LPK_CLUSTER == own;
  const uint later = lpk_divide_up(sub_sat(size, member), LPK_CLUSTER) - earlier - skipped;
  keys += skipped * LPK_CLUSTER;
  LPK_COMPARING for (uint k = 0; k < later; ++k, keys += LPK_CLUSTER) count +=
      lpk_precedes(job, *keys, item);
  return count;
}

// The same for a segment, in the sorted runs that `member` searches.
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
  LPK_OPEN_JOB(segmented_sort);
  const uint cluster = get_local_id(0) / LPK_CLUSTER;
  const uint member = get_local_id(0) % LPK_CLUSTER;
  const ulong position = get_group_id(0) * LPK_CLUSTERS + cluster;
  const bool exists = cluster < LPK_CLUSTERS && position < job.launch.whole;
  if (member == 0) ranks[cluster] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The ranks are cleared before any is added to.

  const lpk_columns from = LPK_READ_IN(&job, job.pass, job.passes);
  lpk_segment part = lpk_segment_at(&job, position, 0);
  if (job.pass == 0) {
    part.begin += (position - part.begin) & -(ulong)job.run;
    part.end = min(part.begin + job.run, part.end);
  }
  if (exists) {
    global const lpk_key* keys = from.keys + part.begin;
    const uint size = part.end - part.begin, own = position - part.begin;
    atomic_add(ranks + cluster, job.pass == 0 ? lpk_count_earlier(&job, keys, size, own, member)
                                              : lpk_count_in_runs(&job, keys, size, own, member));
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The ranks are whole before any is read.
  const lpk_columns to = LPK_WRITTEN_IN(&job, job.pass, job.passes);
  if (exists && member == 0) lpk_move(&to, part.begin + ranks[cluster], &from, position);
  lpk_end_checks(job.launch.bound);
}
