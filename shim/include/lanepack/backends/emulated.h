// Subgroups from local memory and work-group barriers, for any OpenCL 1.2 device.
//
// An exchange is: write, barrier, read. Exchanges alternate between two banks, so the barrier of
// the next one also keeps this one's readers ahead of the bank's next writers.

#ifdef __BIG_ENDIAN__
#error "the emulated back end needs a little-endian device"
#endif

// The host passes the device's limit where local memory has room to spare for it.
#if defined(LP_WORK_GROUP_SIZE)
#define LP_DETAIL_MOST_WORK_ITEMS (LP_WORK_GROUP_SIZE)
#elif defined(LP_DETAIL_DEVICE_WORK_ITEMS)
#define LP_DETAIL_MOST_WORK_ITEMS LP_DETAIL_DEVICE_WORK_ITEMS
#endif

// A bank has a word for each of LP_DETAIL_SLOTS work-items. Larger work-groups take turns, in
// which `slot` is in range only for the work-items being served. The loop plainly runs at least
// once, because with barriers that may be skipped PoCL 3.1 compiles for minutes.
#ifdef LP_DETAIL_MOST_WORK_ITEMS
#define LP_DETAIL_SLOTS ((LP_DETAIL_MOST_WORK_ITEMS + 7) / 8 * 8)
#define LP_DETAIL_EACH_TURN(slot) const uint slot = lp_detail_work_item();
#define LP_DETAIL_SERVED(slot) true
#else
#define LP_DETAIL_SLOTS 512
#define LP_DETAIL_EACH_TURN(slot)                                               \
  for (uint done = 0, slot;                                                     \
       slot = lp_detail_work_item() - done, done <= lp_detail_work_items() - 1; \
       done += LP_DETAIL_SLOTS)
#define LP_DETAIL_SERVED(slot) (slot < LP_DETAIL_SLOTS)
#endif

#define LP_SCRATCH_BYTES (8 * LP_DETAIL_SLOTS)
#define LP_INDEPENDENT_SUBGROUPS 0
#define LP_NON_UNIFORM 0

// Without `volatile`, PoCL 7.1 repeats a load after the next barrier, and finds newer data.
typedef volatile local uint* lp_detail_bank;

typedef struct {
  lp_detail_bank scratch;
  __private uint* bank_offset;
} lp_subgroup;

#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(LP_TRUST_POCL)
#include "lanepack/backends/pocl.h"
#endif
#ifndef LP_DETAIL_GUARD_BARRIERS
#define LP_DETAIL_GUARD_BARRIERS()
#endif

#define LP_SUBGROUP(name)                                                                   \
  LP_DETAIL_GUARD_BARRIERS()                                                                \
  local uint4 lp_detail_scratch_##name[LP_SCRATCH_BYTES / 16];                              \
  uint lp_detail_bank_offset_##name = 0;                                                    \
  lp_subgroup name __attribute__((__unused__)) = {(lp_detail_bank)lp_detail_scratch_##name, \
                                                  &lp_detail_bank_offset_##name}

#include "lanepack/backends/linear.h"

LP_DETAIL_INLINE lp_detail_bank lp_detail_next_bank(lp_subgroup sg) {
  *sg.bank_offset ^= LP_DETAIL_SLOTS;
  return sg.scratch + *sg.bank_offset;
}

#define lp_barrier(sg, flags) ((void)(sg), barrier(flags))

// 32 work-items vote in 8 words. Voter 8b + w owns byte b of word w and sets only bit w in it, so
// that the OR of the words is their ballot.
LP_DETAIL_INLINE void lp_detail_vote(lp_detail_bank bank, uint slot, bool p) {
  ((volatile local uchar*)bank)[slot / 32 * 32 + slot % 8 * 4 + slot / 8 % 4] =
      (uchar)((uint)p << slot % 8);
}

LP_DETAIL_INLINE uint lp_detail_tally(lp_detail_bank bank, uint slot) {
  volatile local uint4* words = (volatile local uint4*)bank + slot / 32 * 2;
  uint4 low = words[0];
  uint4 high = words[1];
  if (!LP_DETAIL_WHOLE_SUBGROUPS) {  // The bytes of missing voters hold old data.
    low &= (uint4)(0x01010101u, 0x02020202u, 0x04040404u, 0x08080808u);
    high &= (uint4)(0x10101010u, 0x20202020u, 0x40404040u, 0x80808080u);
  }
  low |= high;
  return low.x | low.y | low.z | low.w;
}

LP_DETAIL_INLINE lp_mask lp_ballot(lp_subgroup sg, bool p) {
  lp_mask bits = 0;
  LP_DETAIL_EACH_TURN(slot) {
    lp_detail_bank bank = lp_detail_next_bank(sg);
    if (LP_DETAIL_SERVED(slot)) lp_detail_vote(bank, slot, p);
    barrier(CLK_LOCAL_MEM_FENCE);  // Every vote is cast before any is counted.
    const uint first = LP_DETAIL_SERVED(slot) ? slot / LP_WIDTH * LP_WIDTH : 0;
    lp_mask tally = lp_detail_tally(bank, first) >> first % 32;
#if LP_WIDTH == 64
    if (LP_DETAIL_SLOTS > 32) tally |= (lp_mask)lp_detail_tally(bank, first + 32) << 32;
#endif
    bits = LP_DETAIL_SERVED(slot) ? tally : bits;
  }
  return bits & lp_detail_first_lanes(lp_size(sg));
}

LP_DETAIL_INLINE uint lp_detail_shuffle_word(lp_subgroup sg, uint word, uint lane) {
  uint taken = 0;
  LP_DETAIL_EACH_TURN(slot) {
    lp_detail_bank bank = lp_detail_next_bank(sg);
    if (LP_DETAIL_SERVED(slot)) bank[slot] = word;
    barrier(CLK_LOCAL_MEM_FENCE);  // Every word is offered before any is taken.
    const uint offered = bank[LP_DETAIL_SERVED(slot) ? slot / LP_WIDTH * LP_WIDTH + lane : 0];
    taken = LP_DETAIL_SERVED(slot) ? offered : taken;
  }
  return taken;
}

LP_DETAIL_INLINE uint lp_detail_broadcast_word(lp_subgroup sg, uint word, uint lane) {
  return lp_detail_shuffle_word(sg, word, lane < lp_size(sg) ? lane : 0);
}

#define LP_DETAIL_CHEAP_MATCH
#define LP_DETAIL_MATCH_WORD lp_detail_match_in_scratch
LP_DETAIL_INLINE lp_mask lp_detail_match_in_scratch(lp_subgroup sg, uint word) {
  lp_mask same = 0;
  LP_DETAIL_EACH_TURN(slot) {
    lp_detail_bank bank = lp_detail_next_bank(sg);
    if (LP_DETAIL_SERVED(slot)) bank[slot] = word;
    barrier(CLK_LOCAL_MEM_FENCE);  // Every word is offered before any is compared.
    for (uint k = 0; k < (LP_DETAIL_SERVED(slot) ? lp_size(sg) : 0); ++k) {
      same |= (lp_mask)(bank[slot / LP_WIDTH * LP_WIDTH + k] == word) << k;
    }
  }
  return same;
}

// One exchange, after which each lane folds the values it needs. 64-bit values fill both banks,
// so they wait for the last exchange's readers, and the next exchange waits for theirs.
#define LP_DETAIL_FOLD(T)                                                             \
  const uint lane = lp_local_id(sg);                                                  \
  const uint begin = lane & ~(cluster - 1);                                           \
  const uint end = shape == LP_DETAIL_REDUCE ? min(begin + cluster, lp_size(sg))      \
                                             : lane + (shape == LP_DETAIL_INCLUSIVE); \
  T result = identity;                                                                \
  if (sizeof(T) == 8) barrier(CLK_LOCAL_MEM_FENCE);                                   \
  LP_DETAIL_EACH_TURN(slot) {                                                         \
    volatile local T* values =                                                        \
        (volatile local T*)(sizeof(T) == 8 ? sg.scratch : lp_detail_next_bank(sg));   \
    if (LP_DETAIL_SERVED(slot)) values[slot] = v;                                     \
    barrier(CLK_LOCAL_MEM_FENCE);                                                     \
    for (uint k = begin; k < (LP_DETAIL_SERVED(slot) ? end : 0); ++k) {               \
      result = lp_detail_combine(op, result, values[slot - lane + k]);                \
    }                                                                                 \
    if (sizeof(T) == 8) barrier(CLK_LOCAL_MEM_FENCE);                                 \
  }                                                                                   \
  return result;
