// A look-back for a count in each bin of a digit; see tile/look_back.h for the idea. Each lane
// walks back for its own bins, and all recount a tile that any has given up on.
//
// A post is one word: the launch's phase, whether it is a running total, and the count. The host
// clears the posts before a phase comes round again.
//
// The algorithm has defined lpk_chain, a job with the members `posts` and `phase`, and defines
// lpk_recount.
#pragma once

#include "arch/state_word.h"
#include "group/bins.h"

#define LPK_COUNT_BITS 28
#define LPK_POLLED_AT_ONCE (LPK_WINDOW < 8 ? LPK_WINDOW : 8)

// The whole work-group calls this, to add each of a whole tile's items to its bin in `counts`.
LPK_INLINE void lpk_recount(const lpk_chain* job, uint tile, LPK_SHARED uint* counts);

// No tile reads the last one's posts, whose counts may not fit.
LPK_INLINE void lpk_post_bin(const lpk_chain* job, uint tile, uint bin, bool running, uint count) {
  if (job->launch.withheld >> tile % 32 & 1) return;
  lpk_write_word(job->posts + (tile * LPK_BINS + bin),
                 (job->phase << 1 | running) << LPK_COUNT_BITS | count);
}

// Adds the counts from tile `nearest` back to `sum`. Returns the tile that it lost patience with,
// or else -1.
LPK_INLINE int lpk_walk_back(const lpk_chain* job, uint bin, int nearest, uint* sum) {
  LPK_DONT_UNROLL for (uint left = job->launch.patience; nearest >= 0 && left != 0;) {
    uint posts[LPK_POLLED_AT_ONCE];
    LPK_UNROLL for (int k = 0; k < LPK_POLLED_AT_ONCE; ++k) {
      posts[k] = lpk_read_word(job->posts + (max(nearest - k, 0) * LPK_BINS + bin));
    }
    left -= posts[0] >> (LPK_COUNT_BITS + 1) != job->phase;
    bool going = true;
    LPK_UNROLL for (int k = 0; k < LPK_POLLED_AT_ONCE; ++k) {
      going &= nearest >= 0 & posts[k] >> (LPK_COUNT_BITS + 1) == job->phase;
      *sum += going ? posts[k] % (1u << LPK_COUNT_BITS) : 0;
      nearest = !going ? nearest : posts[k] >> LPK_COUNT_BITS & 1 ? -1 : nearest - 1;
    }
  }
  return nearest;
}

// The whole work-group calls this, when it has posted its `own` counts. It sets `before` to those
// of the launch's earlier tiles, and posts the running totals. `stalled` holds -1. `counts` is free
// to use once every lane has come here.
LPK_INLINE void lpk_look_back(lp_subgroup sg, const lpk_chain* job, uint tile, const uint* own,
                              LPK_SHARED int* stalled, LPK_SHARED uint* counts, uint* before) {
  int nearest[LPK_BINS_EACH];
  bool posted[LPK_BINS_EACH];
  LPK_FOR_OWN_BINS(sg, k, bin) {
    before[k] = 0;
    nearest[k] = tile - 1;
    posted[k] = false;
  }
  for (;;) {
    LPK_FOR_OWN_BINS(sg, k, bin) {
      nearest[k] = lpk_walk_back(job, bin, nearest[k], &before[k]);
      if (nearest[k] >= 0) atomic_max(stalled, nearest[k]);
      if (nearest[k] < 0 && !posted[k]) lpk_post_bin(job, tile, bin, true, before[k] + own[k]);
      posted[k] = nearest[k] < 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // Every lane has walked as far as it can.
    const int silent = *stalled;
    if (silent < 0) return;

    LPK_FOR_OWN_BINS(sg, k, bin) counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // All know the tile, and the counts are cleared.
    if (get_local_id(0) == 0) *stalled = -1;
    lpk_recount(job, silent, counts);
    barrier(CLK_LOCAL_MEM_FENCE);  // The tile is counted before any count is read.
    LPK_FOR_OWN_BINS(sg, k, bin) {
      before[k] += nearest[k] == silent ? counts[bin] : 0;
      nearest[k] -= nearest[k] == silent;
    }
  }
}
