// Decoupled look-back, with a fallback. It finds the total of everything before a tile without
// relying on any other work-group to run: it polls the states of a window of earlier tiles, waits a
// while for those that are not ready, and then recounts them from the input.
//
// Each of the three ways to combine what a window holds has:
//   lpk_group                     the work-items that look back together, and their local memory
//   lpk_search, lpk_start_search  how far they have got, with the members `prefix` and `done`
//   lpk_needs_seed                whether `prefix` must start from the total before the launch
//   lpk_tile_to_poll              this work-item's tile, or a negative number
//   lpk_fold_window               takes in what was polled. Returns the tile that must be
//                                 recounted and added to `prefix`, or a negative number.
#pragma once

#include "group/shape.h"
#include "tile/state.h"
#if LPK_VECTOR
#include "tile/one_by_one.h"
#elif defined(LPK_TOTAL_IS_COUNT)
#include "tile/any_order.h"
#else
#include "tile/in_order.h"
#endif

LPK_INLINE void lpk_release_window(void) {
#if !LPK_VECTOR
  barrier(CLK_LOCAL_MEM_FENCE);  // All have read the group's local memory before it is reused.
#endif
}

// Declares two functions for a job of `type`. The whole group calls them, and passes a barrier.
//   seed     an expression in `job`: the lpk_prefix before the launch
//   recount  a function of (job, group, tile): the very aggregate that the tile would publish
//
// lpk_look_back returns the tile's exclusive prefix. lpk_link_tile publishes its `aggregate` before
// that, and its `inclusive` prefix after. If the tile `stands_alone`, those two are the same.
#define LPK_DECLARE_LOOK_BACK(type, seed, recount)                                            \
  LPK_INLINE lpk_prefix lpk_look_back(const type* job, const lpk_group* group, int tile) {    \
    lpk_search search;                                                                        \
    lpk_start_search(&search, tile);                                                          \
    for (;;) {                                                                                \
      const int polled = lpk_tile_to_poll(group, &search);                                    \
      lpk_total total = lpk_nothing().total;                                                  \
      const uint status = polled < 0 ? LPK_NO_TILE : lpk_await(&job->launch, polled, &total); \
      if (lpk_needs_seed(&search)) search.prefix = seed;                                      \
      const int late = lpk_fold_window(&job->launch, group, &search, status, total);          \
      if (search.done) return search.prefix;                                                  \
      lpk_release_window();                                                                   \
      if (late >= 0) lpk_extend(&job->launch, &search.prefix, recount(job, group, late));     \
    }                                                                                         \
  }                                                                                           \
  LPK_INLINE lpk_prefix lpk_link_tile(const type* job, const lpk_group* group, uint tile,     \
                                      lpk_total aggregate, bool stands_alone,                 \
                                      lpk_prefix* inclusive) {                                \
    const bool leader = get_local_id(0) == 0;                                                 \
    const uint status = stands_alone ? LPK_INCLUSIVE_PREFIX : LPK_AGGREGATE;                  \
    if (leader) lpk_publish_loaded(&job->launch, tile, status, aggregate);                    \
    const lpk_prefix exclusive = lpk_look_back(job, group, tile);                             \
    *inclusive = exclusive;                                                                   \
    lpk_extend(&job->launch, inclusive, aggregate);                                           \
    if (leader && !stands_alone)                                                              \
      lpk_publish(&job->launch, tile, LPK_INCLUSIVE_PREFIX, inclusive->total);                \
    return exclusive;                                                                         \
  }
