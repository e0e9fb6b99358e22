// Scan by key in one pass, on any subgroup back end: the heads are flagged for a segmented scan.
#define LPK_TOTAL_HAS_HEADS
#include "by_key/job.h"
#include "tile/segmented_scan.h"

// The place of the last head in the share at `position`, or LPK_SHARE if it has none.
LPK_INLINE uint lpk_last_head(const lpk_by_key_job* job, uint position) {
  uint last = LPK_SHARE;
  LPK_DONT_UNROLL for (uint j = 0; j < LPK_SHARE; j += LPK_RUN) {
    const uint flagged = lpk_flag_at(&job->launch, &job->keys, position + j, LPK_RUN);
    const uint heads = lpk_heads_of(job, flagged, position + j, LPK_RUN);
    if (heads != 0) last = j + 31 - clz(heads);
  }
  return last;
}

LPK_INLINE lpk_total lpk_recount(const lpk_by_key_job* job, const lpk_group* group, uint tile) {
  const uint first = tile * LPK_TILE + lp_linear_id(group->sg) * LPK_SHARE;
  return lpk_recount_shares(&job->launch, &job->input, group, first, lpk_last_head(job, first));
}

LPK_DECLARE_LOOK_BACK(lpk_by_key_job, lpk_segmented_seed(&job->launch), lpk_recount)

// Stages the tile of `count` items at `first`, and marks its heads.
LPK_INLINE void lpk_load_tile(const lpk_by_key_job* job, local lpk_segmented_tile* stage,
                              uint first, uint count, bool whole) {
  lpk_key_run keys[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_read_keys(&job->keys, &keys[row], (size_t)first + lpk_run_start(row),
                  lpk_run_size(row, count), whole);
  }
  lpk_stage_runs(&job->launch, &job->input, stage, first, count, whole);
  // All are flagged before any is marked, since no load is moved past an atomic.
  uint heads[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const size_t position = (size_t)first + lpk_run_start(row);
    const uint size = lpk_run_size(row, count);
    const uint flagged = lpk_flag_run(&job->launch, &job->keys, &keys[row], position, size);
    heads[row] = lpk_heads_of(job, flagged, position, size);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_mark_heads(stage->heads, lpk_run_start(row), heads[row]);
  }
}

LPK_KERNEL void lpk_by_key(LPK_PARAMETERS(by_key)) {
  LP_SUBGROUP(sg);
  local lpk_segmented_tile stage;
  local lpk_window window;
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  local uint drawn;
  LPK_OPEN_JOB(by_key);

  const uint tile = lpk_take_tile(&job.launch, &drawn);
  const uint first = tile * LPK_TILE;
  const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
  if (count == 0) return;

  lpk_clear_heads(&job.launch, &stage, first);
  if (count == LPK_TILE && lpk_is_aligned(&job)) {
    lpk_load_tile(&job, &stage, first, LPK_TILE, true);
  } else {
    lpk_load_tile(&job, &stage, first, count, false);
  }
  LPK_PREFETCH_TILE(&job.launch, &job.keys, tile);
  LPK_PREFETCH_TILE(&job.launch, &job.input, tile);
  const lpk_group group = {sg, &window, subgroup_totals};
  uint heads;
  lpk_in_tile in_tile;
  const lpk_total aggregate =
      lpk_reduce_staged(&job.launch, &group, &stage, count, &heads, &in_tile);
  lpk_prefix inclusive;
  lpk_prefix before =
      lpk_link_tile(&job, &group, tile, aggregate, aggregate.heads != 0, &inclusive);
  if (get_local_id(0) == 0) lpk_write_carry(&job.launch, tile, inclusive.total);
  const lpk_scan_output output = LPK_SCAN_OUTPUT_OF(job);
  lpk_scan_staged(sg, &job.launch, &output, &stage, tile, heads, &in_tile, &before, 0, count);
  lpk_end_checks(job.launch.bound);
  lpk_end_tile();
}
