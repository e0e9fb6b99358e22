// Scans and reductions by key in one pass on a CPU. A tile's keys are judged first, so that only
// its last segment is folded before it posts.
#include "by_key/job.h"
// These need the job.
#include "cpu/judge.h"
#include "cpu/pack.h"
#include "cpu/segmented_scan.h"
#include "tile/place.h"

// Returns the tile's own total and, unless it `recounts`, sets the `masks` of its runs' heads.
LPK_INLINE lpk_total lpk_judge_tile(const lpk_by_key_job* job, uint tile, bool recounts,
                                    local uint* masks) {
  const uint first = tile * LPK_TILE;
  const uint size = lpk_items_at(&job->launch, first, LPK_TILE);
  uint heads = 0;
  uint last_mask = 1;
  uint last_run = first;
  for (uint block = first; block < first + size; block += LPK_BLOCK) {
    const uint count = min(first + size - block, (uint)LPK_BLOCK);
    lpk_flags flags;
    lpk_judge_block(&job->launch, &job->keys, block, count, &flags);
    for (uint at = 0; at < count; at += LPK_RUN) {
      const uint in_run = min(count - at, (uint)LPK_RUN);
      const uint marked = lpk_ballot_run(&job->keys, &flags, block, at, in_run);
      const uint mask = lpk_heads_of(job, marked, block + at, in_run);
      if (!recounts) masks[(block - first + at) / LPK_RUN] = mask;
      heads += popcount(mask);
      last_run = mask != 0 ? block + at : last_run;
      last_mask = mask != 0 ? mask : last_mask;
    }
  }
  return lpk_total_from(job, tile, last_run + 31 - clz(last_mask), heads);
}

LPK_INLINE lpk_total lpk_recount(const lpk_by_key_job* job, const lpk_team* team, uint tile) {
  return lpk_judge_tile(job, tile, true, 0);
}

LPK_DECLARE_PACK(key, lpk_key)
LPK_DECLARE_PACK(total, lpk_accumulator)

typedef struct {
  uint masks[LPK_ROWS];
  lpk_output outputs[LPK_TILE];
  lpk_accumulator totals[LPK_REDUCES ? LPK_TILE + LPK_PACK_SLACK : 1];
  lpk_key keys[LPK_WRITES_KEYS ? LPK_TILE + LPK_PACK_SLACK : 1];
} lpk_stage;

// Packs each head's key and the total of the segment before it, and writes them.
LPK_INLINE void lpk_write_segments(const lpk_by_key_job* job, local lpk_stage* stage, uint tile,
                                   lpk_total before) {
  const uint first = tile * LPK_TILE;
  const uint size = lpk_items_at(&job->launch, first, LPK_TILE);
  lpk_accumulator running = lpk_last_of(before);
  uint heads = 0;
  for (size_t at = 0; at < size; at += LPK_RUN) {
    const uint count = min((uint)(size - at), (uint)LPK_RUN);
    const uint mask = stage->masks[at / LPK_RUN];
    lpk_accumulator totals[LPK_RUN + 1];
    lpk_scan_run(job, first + at, count, mask, &running, totals);
    lpk_pack_total(stage->totals + heads, totals, mask);
    if (LPK_WRITES_KEYS) {
      lpk_key_run keys;
      lpk_read_keys(&job->keys, &keys, first + at, count, count == LPK_RUN);
      lpk_pack_key(stage->keys + heads, keys.items, mask);
    }
    heads += popcount(mask);
  }

  const ulong rank = lpk_heads_earlier(&job->launch) + before.heads;
  if (LPK_WRITES_KEYS) {
    const lpk_place place = lpk_fit(rank, heads, job->room);
    lpk_stream(job->first_keys + place.at, stage->keys, place.count * sizeof(lpk_key));
  }
  const uint unpreceded = rank == 0;
  const lpk_place place = lpk_fit(rank + unpreceded - 1, heads - unpreceded, job->room);
  for (size_t k = 0; k < place.count; ++k) {
    stage->outputs[k] = lpk_finish(job, stage->totals[k + unpreceded]);
  }
  lpk_stream(job->output + place.at, stage->outputs, place.count * sizeof(lpk_output));
  if (!lpk_ends_call(&job->launch, tile)) return;
  *(global ulong*)job->launch.result = rank + heads;
  lpk_write_total(job, rank + heads - 1, running);
}

LPK_KERNEL void lpk_by_key(LPK_PARAMETERS(by_key)) {
  local lpk_stage stage;
  LPK_JOB(by_key, job);
  lpk_count_none(&job.launch);

  for (uint tile; (tile = lpk_next_tile(&job.launch)) < job.launch.tiles;) {
    const uint first = tile * LPK_TILE;
    const uint size = lpk_items_at(&job.launch, first, LPK_TILE);
    if (size == 0) continue;
    const lpk_total own = lpk_judge_tile(&job, tile, false, stage.masks);
    lpk_prefix through;
    const lpk_total before =
        lpk_link_tile(&job, 0, tile, own, !LPK_REDUCES && own.heads != 0, &through).total;
    lpk_hand_on(&job.launch, tile, through.total);
    if (LPK_REDUCES) {
      lpk_write_segments(&job, &stage, tile, before);
    } else {
      lpk_write_scan(&job, stage.masks, stage.outputs, first, 0, size, lpk_last_of(before));
    }
  }
  lpk_end_streaming();
}
