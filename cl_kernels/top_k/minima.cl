// Makes the level above from one level; see job.h. It needs no subgroups, and serves CPUs too.
#include "top_k/job.h"
#if LPK_VECTOR
#include "cpu/worker.h"
#endif

// The minima that a work-group makes at a time.
#define LPK_MINIMA (LPK_TILE < LPK_FAN ? 1 : LPK_TILE / LPK_FAN)

#if LPK_VECTOR

// Of `size` entries from `first` on.
LPK_INLINE void lpk_write_minima(const lpk_top_k_job* job, bool of_items, ulong first, uint size,
                                 global lpk_measure* minima) {
  size_t at = 0;
  for (; at + LPK_FAN <= size; at += LPK_FAN) {
    if (of_items) LPK_PREFETCH(&job->keys, first + at, LPK_FAN, LPK_AHEAD);
    lpk_ordinal least = ~(lpk_ordinal)0;
    LPK_WIDE_VECTORS LPK_DONT_UNROLL for (size_t k = 0; k < LPK_FAN; ++k) {
      const lpk_ordinal entry = lpk_entry_at(job, of_items, first + at + k);
      least = entry < least ? entry : least;
    }
    minima[at / LPK_FAN] = least;
  }
  lpk_ordinal least = ~(lpk_ordinal)0;
  LPK_SCALAR for (; at < size; ++at) {
    least = min(least, lpk_entry_at(job, of_items, first + at));
    minima[at / LPK_FAN] = least;
  }
}

#else

// A slot after every LPK_FAN keeps the lanes that read them on different banks. Places past `size`
// repeat the last entry.
LPK_INLINE void lpk_stage_entries(const lpk_top_k_job* job, bool of_items, ulong first, uint size,
                                  local lpk_ordinal* stage) {
  lpk_ordinal entries[LPK_ROWS * LPK_RUN];
  LPK_UNROLL for (uint k = 0; k < LPK_ROWS * LPK_RUN; ++k) {
    const uint j = k * LPK_WORK_GROUP + (uint)get_local_id(0) % LPK_WORK_GROUP;
    entries[k] = lpk_entry_at(job, of_items, first + (j < size ? j : size - 1));
  }
  LPK_UNROLL for (uint k = 0; k < LPK_ROWS * LPK_RUN; ++k) {
    const uint j = k * LPK_WORK_GROUP + (uint)get_local_id(0);
    stage[j + j / LPK_FAN] = entries[k];
  }
  // Only a tile of under LPK_FAN has more.
  for (uint j = LPK_TILE + get_local_id(0); j < LPK_FAN; j += LPK_WORK_GROUP) {
    stage[j] = lpk_entry_at(job, of_items, first + (j < size ? j : size - 1));
  }
}

#endif

LPK_KERNEL void lpk_minima(LPK_PARAMETERS(top_k)) {
#if !LPK_VECTOR
  local lpk_ordinal stage[LPK_TILE + LPK_MINIMA + LPK_FAN];
#endif
  LPK_OPEN_JOB(top_k);
  const lpk_row row = lpk_row_at(&job, (uint)get_group_id(0) / job.ranges);
  const ulong before = (ulong)((uint)get_group_id(0) % job.ranges) * LPK_MINIMA;
  const uint size = min(sub_sat(row.size, before * LPK_FAN), (ulong)LPK_MINIMA * LPK_FAN);
  const ulong first = row.first + before * LPK_FAN;
  global lpk_measure* minima =
      job.minima + row.number * lpk_entries_for(job.row, job.level + 1) + before;

#if LPK_VECTOR
  if (job.level == 0) {
    lpk_write_minima(&job, true, first, size, minima);
  } else {
    lpk_write_minima(&job, false, first, size, minima);
  }
#else
  if (job.level == 0 && size == LPK_TILE) {
    lpk_stage_entries(&job, true, first, LPK_TILE, stage);
  } else if (job.level == 0 && size != 0) {
    lpk_stage_entries(&job, true, first, size, stage);
  } else if (size != 0) {
    lpk_stage_entries(&job, false, first, size, stage);
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // The tile is whole before lanes read their parts of it.
  LPK_STRIDED for (uint j = get_local_id(0); j * LPK_FAN < size; j += LPK_WORK_GROUP) {
    lpk_ordinal least = stage[j * (LPK_FAN + 1)];
    _Pragma("unroll 8") for (uint k = 1; k < LPK_FAN; ++k) least =
        min(least, stage[j * (LPK_FAN + 1) + k]);
    minima[j] = least;
  }
#endif
  lpk_end_checks(job.launch.bound);
}
