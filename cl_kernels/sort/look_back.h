// A look-back for a count in each bin of a digit; see tile/look_back.h for the idea. Each lane
// walks back for its own bins, and all recount a tile that any has given up on.
//
// A bin's state is one word: the launch's phase, whether it is an inclusive prefix, and the count.
// The host clears the tile states before a phase comes round again.
#pragma once

#include "arch/state_word.h"
#include "sort/bins.h"
#include "sort/job.h"

#define LPK_COUNT_BITS 28
#define LPK_POLLED_AT_ONCE (LPK_WINDOW < 8 ? LPK_WINDOW : 8)

// The columns that this pass reads, from tile `index` on.
LPK_INLINE lpk_columns lpk_columns_at(const lpk_radix_job* job, lpk_plan plan, uint index) {
  const uint turn = popcount(plan.live & lpk_first_bits(job->pass));
  return lpk_columns_from(LPK_READ_IN(job, turn, plan.turns), job->launch.start + index * LPK_TILE);
}

// The whole work-group calls this, to add each of a whole tile's items to its bin in `counts`.
LPK_INLINE void lpk_recount(const lpk_radix_job* job, uint tile, LPK_SHARED uint* counts) {
  global const lpk_key* keys = lpk_columns_at(job, *lpk_plan_of(job), tile).keys;
  LPK_STRIDED LPK_DONT_UNROLL for (uint k = get_local_id(0); k < LPK_TILE; k += LPK_WORK_GROUP) {
    atomic_inc(counts + lpk_digit_in_pass(job, keys[k]));
  }
}

// No tile reads the last one's states, whose counts may not fit.
LPK_INLINE void lpk_publish_bin(const lpk_radix_job* job, uint tile, uint bin, bool inclusive,
                                uint count) {
  if (job->launch.withheld >> tile % 32 & 1) return;
  lpk_write_word(job->states + (tile * LPK_BINS + bin),
                 (job->phase << 1 | inclusive) << LPK_COUNT_BITS | count);
}

// Adds the counts from tile `nearest` back to `sum`. Returns the tile that it lost patience with,
// or else -1.
LPK_INLINE int lpk_walk_back(const lpk_radix_job* job, uint bin, int nearest, uint* sum) {
  LPK_DONT_UNROLL for (uint left = job->launch.patience; nearest >= 0 && left != 0;) {
    uint states[LPK_POLLED_AT_ONCE];
    LPK_UNROLL for (int k = 0; k < LPK_POLLED_AT_ONCE; ++k) {
      global uint* const state = job->states + (max(nearest - k, 0) * LPK_BINS + bin);
      states[k] = lpk_may_glance(job->launch.patience - left) ? *(volatile global uint*)state
                                                              : lpk_read_word(state);
    }
    left -= states[0] >> (LPK_COUNT_BITS + 1) != job->phase;
    bool going = true;
    LPK_UNROLL for (int k = 0; k < LPK_POLLED_AT_ONCE; ++k) {
      going &= nearest >= 0 & states[k] >> (LPK_COUNT_BITS + 1) == job->phase;
      *sum += going ? states[k] % (1u << LPK_COUNT_BITS) : 0;
      nearest = !going ? nearest : states[k] >> LPK_COUNT_BITS & 1 ? -1 : nearest - 1;
    }
  }
  return nearest;
}

// The whole work-group calls this, when it has published its `own` counts. It sets `before` to
// those of the launch's earlier tiles, and publishes the inclusive prefixes. `stalled` holds -1.
// `counts` is free to use once every lane has come here.
LPK_INLINE void lpk_look_back(lp_subgroup sg, const lpk_radix_job* job, uint tile, const uint* own,
                              LPK_SHARED int* stalled, LPK_SHARED uint* counts, uint* before) {
  int nearest[LPK_BINS_EACH];
  bool published[LPK_BINS_EACH];
  LPK_FOR_OWN_BINS(sg, k, bin) {
    before[k] = 0;
    nearest[k] = tile - 1;
    published[k] = false;
  }
  for (;;) {
    LPK_FOR_OWN_BINS(sg, k, bin) {
      nearest[k] = lpk_walk_back(job, bin, nearest[k], &before[k]);
      if (nearest[k] >= 0) atomic_max(stalled, nearest[k]);
      if (nearest[k] < 0 && !published[k])
        lpk_publish_bin(job, tile, bin, true, before[k] + own[k]);
      published[k] = nearest[k] < 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // Every lane has walked as far as it can.
    const int late = *stalled;
    if (late < 0) return;

    LPK_FOR_OWN_BINS(sg, k, bin) counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // All know the tile, and the counts are cleared.
    if (get_local_id(0) == 0) *stalled = -1;
    lpk_recount(job, late, counts);
    barrier(CLK_LOCAL_MEM_FENCE);  // The tile is counted before any count is read.
    LPK_FOR_OWN_BINS(sg, k, bin) {
      before[k] += nearest[k] == late ? counts[bin] : 0;
      nearest[k] -= nearest[k] == late;
    }
  }
}
