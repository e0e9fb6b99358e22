// Scans and reductions by key in one pass, on any subgroup back end: a judge marks the heads, and a
// segmented scan gives both the totals and the heads' ranks.
#include "by_key/job.h"
// These need the job.
#include "group/rank.h"
#include "group/segmented_scan.h"

LPK_INLINE uint lpk_heads_at(const lpk_by_key_job* job, uint position) {
  uint heads = 0;
  LPK_DONT_UNROLL for (uint j = 0; j < LPK_SHARE; j += LPK_RUN) {
    const uint marked = lpk_judge_at(&job->launch, &job->keys, position + j, LPK_RUN);
    heads |= lpk_heads_of(job, marked, position + j, LPK_RUN) << j;
  }
  return heads;
}

// Stages the tile of `count` items at `first`, and keeps this lane's runs of keys and their heads.
LPK_INLINE void lpk_load_tile(const lpk_by_key_job* job, local lpk_segmented_tile* stage,
                              uint first, uint count, bool whole, lpk_key_run* keys, uint* heads) {
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_read_keys(&job->keys, &keys[row], (size_t)first + lpk_run_start(row),
                  lpk_run_size(row, count), whole);
  }
  lpk_stage_items(job, stage, first, count, whole);
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const size_t position = (size_t)first + lpk_run_start(row);
    const uint size = lpk_run_size(row, count);
    const uint marked = lpk_judge_run(&job->launch, &job->keys, &keys[row], position, size);
    lpk_add_verdicts(heads, row, lpk_heads_of(job, marked, position, size));
  }
}

// For each head in this lane's runs, writes its key and the total of the segment before.
LPK_INLINE void lpk_write_segments(const lpk_by_key_job* job, local const lpk_segmented_tile* stage,
                                   local const uint* ranks, const lpk_key_run* keys,
                                   const uint* heads) {
  const ulong earlier = lpk_heads_earlier(&job->launch);
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    const uint in_run = lpk_verdicts_in(heads, row);
    if (in_run == 0) continue;
    const uint j = lpk_run_start(row);
    const uint in_share = stage->heads[j / LPK_SHARE] & lpk_first_bits(j % LPK_SHARE);
    ulong rank = earlier + (ranks[j / LPK_SHARE] + popcount(in_share));
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      if (!(in_run >> k & 1)) continue;
      if (rank - 1 < job->room)
        job->output[rank - 1] = lpk_finish(job, lpk_total_before(stage, j + k));
      if (LPK_WRITES_KEYS && rank < job->room) job->first_keys[rank] = keys[row].items[k];
      ++rank;
    }
  }
}

LPK_KERNEL void lpk_by_key(LPK_PARAMETERS(by_key)) {
  LP_SUBGROUP(sg);
  local lpk_segmented_tile stage;
  local uint ranks[LPK_REDUCES ? LPK_WORK_GROUP : 1];
  local lpk_window window;
  local lpk_total board[LPK_SUBGROUPS];
  local uint drawn;
  LPK_JOB(by_key, job);
  lpk_count_none(&job.launch);

  const uint tile = lpk_take_tile(&job.launch, &drawn);
  const uint first = tile * LPK_TILE;
  const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
  if (count == 0) return;

  lpk_clear_heads(&job.launch, &stage, first);
  lpk_key_run keys[LPK_ROWS];
  uint heads = 0;
  if (count == LPK_TILE && lpk_keys_are_aligned(&job.keys) && lpk_input_is_aligned(&job.input)) {
    lpk_load_tile(&job, &stage, first, LPK_TILE, true, keys, &heads);
  } else {
    lpk_load_tile(&job, &stage, first, count, false, keys, &heads);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_mark_heads(&stage, lpk_run_start(row), lpk_verdicts_in(&heads, row));
  }

  const lpk_team team = {sg, &window, board};
  const uint through = lpk_scan_segments(&job, &team, &stage, tile, LPK_REDUCES, ranks);
#if LPK_REDUCES
  lpk_write_segments(&job, &stage, ranks, keys, &heads);
  if (get_local_id(0) == 0)
    lpk_close_segments(&job, tile, through, lpk_total_through(&stage, count - 1));
#else
  lpk_write_scan(&job, &stage, first, 0, count);
#endif
  lpk_end_tile();
}
