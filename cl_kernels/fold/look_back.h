// Finds the total of everything before a tile, without relying on any other work-group to run.
//
// The work-group polls a window of earlier tiles, stepping back until it sees a running total, and
// then folds the later tiles onto that from left to right. Every running total is built in that
// order, so a floating-point one has the same bits whichever was seen. A tile that stays silent is
// recounted from the input.
//
// The algorithm has defined lpk_job, lpk_seed(job), and lpk_recount(sg, job, board, tile), which
// the whole work-group calls and which gives the bits that the tile's owner would.
#pragma once

#include "tile/state.h"
#include "tile/work_group.h"

typedef struct {
  lpk_total totals[LPK_WINDOW];
  lp_mask running[LPK_SUBGROUPS];
  lp_mask silent[LPK_SUBGROUPS];
} lpk_window;

// Polls the tiles from `first` on, of which the places in [begin, end) exist.
LPK_INLINE void lpk_poll_window(lp_subgroup sg, const lpk_launch* launch,
                                volatile local lpk_window* window, int first, int begin, int end) {
  const int place = lp_linear_id(sg);
  uint status = LPK_OWN_TOTAL;
  if (place >= begin && place < end) {
    lpk_total total;
    status = lpk_await(launch, first + place, &total);
    window->totals[place] = total;
  }
  const lp_mask running = lp_ballot(sg, status == LPK_RUNNING_TOTAL);
  const lp_mask silent = lp_ballot(sg, status == LPK_SILENT);
  if (lp_local_id(sg) == 0) {
    window->running[lp_id(sg)] = running;
    window->silent[lp_id(sg)] = silent;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The window is whole before anyone reads it.
}

// The last place with a running total, or -1.
LPK_INLINE int lpk_last_running(volatile local const lpk_window* window) {
  int place = -1;
  LPK_UNROLL for (int s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) {
    const lp_mask running = window->running[s];
    if (running != 0) place = s * LPK_LANES + (8 * sizeof(lp_mask) - 1 - clz(running));
  }
  return place;
}

// The first silent place in [begin, end), or `end`.
LPK_INLINE int lpk_first_silent(volatile local const lpk_window* window, int begin, int end) {
  lp_mask any = 0;
  LPK_UNROLL for (int s = 0; s < LPK_WINDOW_SUBGROUPS; ++s) any |= window->silent[s];
  if (any == 0) return end;
  while (begin < end && !(window->silent[begin / LPK_LANES] >> begin % LPK_LANES & 1)) ++begin;
  return begin;
}

// The whole work-group calls this, and passes a barrier in it.
LPK_INLINE lpk_prefix lpk_look_back(lp_subgroup sg, const lpk_job* job,
                                    volatile local lpk_window* window,
                                    volatile local lpk_total* board, int tile) {
  const lpk_launch* launch = &job->launch;
  lpk_prefix prefix = lpk_nothing();
  bool anchored = false;
  for (int first = tile - LPK_WINDOW;;) {
    int begin = max(-first, 0);
    const int end = min(tile - first, LPK_WINDOW);
    lpk_poll_window(sg, launch, window, first, begin, end);

    const int running = lpk_last_running(window);
    if (running >= 0) {
      prefix = lpk_just(window->totals[running]);
      begin = running + 1;
    } else if (first <= 0 && !anchored) {
      prefix = lpk_seed(job);
    }
    anchored |= running >= 0 || first <= 0;

    bool stalled = false;
    if (anchored) {
      const int stop = lpk_first_silent(window, begin, end);
      if (begin < stop) lpk_extend(launch, &prefix, window->totals[begin++]);
      for (; begin < stop; ++begin) {
        prefix.total = lpk_combine(launch, prefix.total, window->totals[begin]);
      }
      stalled = stop < end;
      first += stop;
    } else {
      first -= LPK_WINDOW;
    }
    if (first == tile) return prefix;

    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the window and the board before they are reused.
    if (stalled) lpk_extend(launch, &prefix, lpk_recount(sg, job, board, first++));
  }
}
