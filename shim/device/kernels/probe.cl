// Tries once, on values from memory, each operation that the algorithms lean on. probe.cpp holds
// the answers, in this order.
#include "lanepack/subgroup.h"

#define PROBE_FIELDS 21
#define PROBE_MOST_ITEMS 128

// As the algorithms reach their arrays: by a byte offset, in wide words where the address allows,
// through a pointer in a struct. A compiler for Vulkan may have no addresses to do that with.
static uint read_by_address(global uchar* bytes, uint item) {
#ifdef PROBE_WITHOUT_ADDRESSES
  return 0;
#else
  const struct { global uint* words; } array = {(global uint*)(bytes + 16 * item)};
  if ((size_t)array.words % 16 != 0) return 0;
  const uint4 wide = *(global uint4*)array.words;
  return wide.y + atomic_or(array.words + 2, 0);
#endif
}

LP_KERNEL void probe(global ulong* out, global uint* words, global uchar* bytes) {
  LP_SUBGROUP(sg);
  volatile local uint counters[PROBE_MOST_ITEMS];
#if defined(LP_DETAIL_BUILT_IN) && !defined(cl_intel_required_subgroup_size)
  // The width is a guess. If it is wrong, the calls below would name lanes that do not exist.
  if (get_sub_group_size() != LP_WIDTH) {
    if (get_local_id(0) == 0) vstore2((ulong2)(LP_BACKEND, get_sub_group_size()), 0, out);
    return;
  }
#endif
  // Even a wrong index must stay inside the buffers.
  const uint items = get_local_size(0);
  const uint item = lp_linear_id(sg) % items;
  const uint lane = lp_local_id(sg);
  const uint word = words[item];
  out += PROBE_FIELDS * item;
  *out++ = LP_BACKEND;
  *out++ = lp_size(sg);
  *out++ = lp_id(sg);
  *out++ = lane;
  *out++ = lp_le_mask(sg);

  *out++ = lp_ballot(sg, word % 3 == 0);
  *out++ = lp_rank(sg, word % 3 == 0);
  const lp_mask equals = lp_match_bits(sg, word, 2);
  *out++ = equals;
  *out++ = lp_ballot_bit_count(sg, equals);
  *out++ = lp_ballot_exclusive_scan(sg, equals);
  *out++ = lp_ballot_find_lsb(sg, equals);
  *out++ = lp_ballot_find_msb(sg, equals);

  *out++ = lp_broadcast(sg, word, lp_size(sg) - 1);
  *out++ = lp_shuffle(sg, word, lp_size(sg) - 1 - lane);
  *out++ = lp_reduce_add(sg, word);
  *out++ = lp_scan_inclusive_add(sg, word);
  *out++ = lp_scan_exclusive_add(sg, word);
  *out++ = lp_reduce_max(sg, word);
  *out++ = lp_scan_exclusive_max(sg, word);

  counters[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The counters are cleared before any is used.
  atomic_inc(counters + (item - lane + word % lp_size(sg)) % items);
  lp_barrier(sg, CLK_LOCAL_MEM_FENCE);  // The subgroup has counted before its counters are read.
  *out++ = counters[item];
  *out++ = read_by_address(bytes, item);
}
