// Keeping every item where the user's comparison is no strict weak order.
//
// Two work-items may then disagree, and take one item or one place twice. So each pass keeps a sum
// of hashes, in which all terms cancel if they agree. After a pass whose sum is not 0 the others do
// nothing, and what it read is the result.
#pragma once

#include "sort/segments.h"

// Two words that are summed apart, since 64-bit atomics are optional.
LPK_INLINE uint2 lpk_hash(ulong number) {
  if (!LPK_COMPARES) return 0;
  number = (number ^ number >> 32) * 0x9e3779b97f4a7c15ul + 1;
  number = (number ^ number >> 29) * 0xbf58476d1ce4e5b9ul;
  number = (number ^ number >> 32) * 0x94d049bb133111ebul;
  return as_uint2(number ^ number >> 29);
}

// The first pass that has lost an item, or else the launch's own.
LPK_INLINE uint lpk_sound_passes(const lpk_segmented_sort_job* job) {
  if (!LPK_COMPARES) return job->pass;
  uint pass = 0;
  while (pass < job->pass && job->sums[pass] == 0) ++pass;
  return pass;
}

// The whole work-group calls this, with each work-item's sum.
LPK_INLINE void lpk_add_to_checksum(const lpk_segmented_sort_job* job, local uint* shared,
                                    uint2 own) {
#if LPK_COMPARES
#if !LPK_VECTOR
  if (get_local_id(0) == 0) shared[0] = shared[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The sum is cleared before it is added to.
  atomic_add(shared, own.x);
  atomic_add(shared + 1, own.y);
  barrier(CLK_LOCAL_MEM_FENCE);  // It is whole before it is read.
  own = (uint2)(shared[0], shared[1]);
#endif
  if (get_local_id(0) == 0 && (own.x | own.y) != 0) {
    global uint* sum = (global uint*)(job->sums + job->pass);
    atomic_add(sum, own.x);
    atomic_add(sum + 1, own.y);
  }
#endif
}
