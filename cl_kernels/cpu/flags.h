// input/flags.h for a CPU: a block of items is flagged in one loop, and a run's ballot is a
// move-mask.
#pragma once

#include "cpu/worker.h"
#include "input/flags.h"

// A byte for each item of a block, 0 or -1, and space to read a vector of them from any run.
typedef struct {
  char of[LPK_BLOCK + 16] __attribute__((aligned(32)));
} lpk_flags;

// Flags the `count` items from `first` on, in a plain loop that the compiler vectorises whatever
// the predicate is.
LPK_INLINE void lpk_flag_block(const lpk_launch* launch, const lpk_key_source* keys, uint first,
                               uint count, lpk_flags* flags) {
#if !LPK_FLAGS_BY_BITMASK
  if (lpk_lacks_neighbour(launch, first)) {
    flags->of[0] = -1;
    for (long k = 1; k < count; ++k) {
      flags->of[k] = -(char)lpk_is_flagged(launch, lpk_key_at(keys, k - 1), lpk_key_at(keys, k), k);
    }
    return;
  }
  LPK_WIDE_VECTORS for (long k = 0; k < count; ++k) {
    flags->of[k] =
        -(char)lpk_is_flagged(launch, lpk_key_at(keys, first + k - LPK_FLAGS_BY_NEIGHBOURS),
                              lpk_key_at(keys, first + k), first + (uint)k);
  }
#endif
}

// A bit for each flagged item among the `count` of the run that starts `at` items into that block.
// Higher bits are arbitrary.
LPK_INLINE uint lpk_ballot_run(const lpk_key_source* keys, const lpk_flags* flags, uint first,
                               uint at, uint count) {
#if LPK_FLAGS_BY_BITMASK
  return lpk_read_bits(keys, first + at, count);
#else
  LPK_PREFETCH(keys, (size_t)first + at, LPK_RUN, LPK_AHEAD);
  return lpk_ballot_flags(flags->of + at);
#endif
}
