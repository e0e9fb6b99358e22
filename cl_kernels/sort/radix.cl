// Stable radix sort, on any subgroup back end. One read counts every digit. Each digit that varies
// then takes one pass, in which a tile counts its bins, publishes the counts, and puts itself in
// order in local memory while the look-back settles. The low digits may be left to pieces.cl.
#include "sort/count.h"
#include "sort/look_back.h"
#include "sort/quick.h"
#include "sort/tile.h"

// The whole work-group calls this, to set the tile's offsets. `slot` is the first of this lane's
// bins. A launch's carry is where each bin has got to.
LPK_INLINE void lpk_find_targets(const lpk_radix_job* job, const lpk_tile* tile, uint index,
                                 const uint* totals, uint slot) {
  const lpk_launch* launch = &job->launch;
  global const ulong* starts = launch->start == 0 ? job->starts + job->pass * LPK_BINS
                                                  : (global const ulong*)launch->carry_in;
  ulong firsts[LPK_BINS_EACH];
  LPK_FOR_OWN_BINS(tile->sg, k, bin) firsts[k] = starts[bin];
  uint before[LPK_BINS_EACH];
  lpk_look_back(tile->sg, job, index, totals, &tile->storage->stalled, tile->storage->counters,
                before);
  LPK_FOR_OWN_BINS(tile->sg, k, bin) {
    tile->storage->offsets[bin] = firsts[k] + before[k] - slot;
    slot += totals[k];
    if (index == launch->tiles - 1)
      ((global ulong*)launch->carry_out)[bin] = firsts[k] + before[k] + totals[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every offset is written before any is read.
}

LPK_KERNEL void lpk_radix(LPK_PARAMETERS(radix)) {
  LP_SUBGROUP(sg);
  local lpk_local_storage storage;
  local uint drawn;
  LPK_OPEN_JOB(radix);

  const lpk_plan plan = *lpk_plan_of(&job);
  const uint index = lpk_take_tile(&job.launch, &drawn);
  const uint size = lpk_items_at(&job.launch, index * LPK_TILE, LPK_TILE);
  if (size == 0 || !(plan.live >> job.pass & 1)) return;
  const lpk_tile tile = {
      sg,
      &storage,
      storage.counters + lp_id(sg) * LPK_BINS,
      lpk_columns_at(&job, plan, index),
      LPK_WRITTEN_IN(&job, popcount(plan.live & lpk_first_bits(job.pass)), plan.turns),
      size,
      lp_id(sg) * LPK_SHARE * LPK_LANES + lp_local_id(sg)};
  if (get_local_id(0) == 0) {
    storage.stalled = -1;
    storage.disordered = false;
  }

#if LPK_QUICK
  lpk_key keys[LPK_SHARE];
  LPK_WHOLE_OR_NOT(lpk_load_keys, &job, &tile, keys);
  lpk_clear_counters(&tile);
  LPK_WHOLE_OR_NOT(lpk_count_quickly, &job, &tile, keys);
#else
  lpk_clear_counters(&tile);
  lpk_count_surely(&job, &tile);
#endif
  uint totals[LPK_BINS_EACH];
  lpk_total_bins(&tile, totals);
  LPK_FOR_OWN_BINS(sg, k, bin) lpk_publish_bin(&job, index, bin, false, totals[k]);
#if LPK_QUICK
  const bool alike =
      size == LPK_TILE && tile.counters[lpk_digit_in_pass(&job, keys[0])] == LPK_SHARE * LPK_LANES;
#endif
  const uint first_slot = lpk_deal_slots(&tile, totals);

#if LPK_QUICK
  const bool tries = LPK_PTX_SM || !plan.distrusts;
  if (!tries) {
    lpk_place_surely(&job, &tile);
  } else if (alike) {
    lpk_place_alike(&job, &tile, keys);
  } else {
    LPK_WHOLE_OR_NOT(lpk_place_quickly, &job, &tile, keys);
  }
  lpk_find_targets(&job, &tile, index, totals, first_slot);
  if (tries) {
    if (lpk_write_quickly(&job, &tile, keys)) {
      lpk_end_tile();
      return;
    }
    lpk_clear_counters(&tile);
    lpk_count_surely(&job, &tile);
    lpk_total_bins(&tile, totals);
    lpk_deal_slots(&tile, totals);
    lpk_place_surely(&job, &tile);
    barrier(CLK_LOCAL_MEM_FENCE);  // Every tag is in its slot before any is read.
  }
#else
  lpk_place_surely(&job, &tile);
  lpk_find_targets(&job, &tile, index, totals, first_slot);
#endif
  lpk_write_surely(&tile);
  lpk_end_tile();
}
