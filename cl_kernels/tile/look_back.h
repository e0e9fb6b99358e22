// Finds the total of everything before a tile, without relying on any other work-group to run: it
// polls a window of earlier tiles, waits a while for those that are silent, and then recounts them
// from the input.
//
// The algorithm has defined lpk_chain as the type of its job, and included one way to combine what
// a window holds: tile/any_order.h, tile/in_order.h or, on a CPU, tile/one_by_one.h. Those define
//   lpk_team                            the work-items that look back together, and their memory
//   lpk_search, lpk_start_search(tile)  how far they have got, with `prefix` and `done`
//   lpk_tile_to_poll(team, search)      this work-item's tile, or a negative number
//   lpk_fold_window(job, team, search, status, total)
//                                       takes in what was polled. Returns the tile that must be
//                                       recounted and added to `prefix`, or a negative number.
// The algorithm defines lpk_seed, the total before the launch, and lpk_recount.
#pragma once

// The whole team calls this. It gives the bits that the tile's owner would.
LPK_INLINE lpk_total lpk_recount(const lpk_chain* job, const lpk_team* team, uint tile);

// The whole team calls this, and passes a barrier in it.
LPK_INLINE lpk_prefix lpk_look_back(const lpk_chain* job, const lpk_team* team, int tile) {
  lpk_search search;
  lpk_start_search(&search, tile);
  for (;;) {
    const int polled = lpk_tile_to_poll(team, &search);
    lpk_total total = lpk_nothing().total;
    const uint status = polled < 0 ? LPK_NO_TILE : lpk_await(&job->launch, polled, &total);
    const int silent = lpk_fold_window(job, team, &search, status, total);
    if (search.done) return search.prefix;

#if !LPK_VECTOR
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the window and the board before they are reused.
#endif
    if (silent >= 0) lpk_extend(&job->launch, &search.prefix, lpk_recount(job, team, silent));
  }
}

// Posts a tile's `own` total, looks back, and posts its running total, which it leaves in
// `through`. Returns the total before it. A tile that `stands_alone` has the same running total as
// its own.
LPK_INLINE lpk_prefix lpk_link_tile(const lpk_chain* job, const lpk_team* team, uint tile,
                                    lpk_total own, bool stands_alone, lpk_prefix* through) {
  const bool leader = get_local_id(0) == 0;
  const uint first_status = stands_alone ? LPK_RUNNING_TOTAL : LPK_OWN_TOTAL;
  if (leader) lpk_post_loaded(&job->launch, tile, first_status, own);
  const lpk_prefix before = lpk_look_back(job, team, tile);
  *through = before;
  lpk_extend(&job->launch, through, own);
  if (leader && !stands_alone) lpk_post(&job->launch, tile, LPK_RUNNING_TOTAL, through->total);
  return before;
}
