// Gathers items, or rows of them, by their indices. The launch's items are the output's. It needs
// no subgroups, and serves CPUs too.
#include "input/offsets.h"
#include "launch/job.h"
#include "take/parameters.h"
#if LPK_VECTOR
#include "cpu/worker.h"
#endif

LPK_DECLARE_JOB(take);

// The row that index number `k` names. One out of range sets `bad`, and reads row 0.
LPK_INLINE ulong lpk_row_of(const lpk_take_job* job, ulong k, bool* bad) {
  long index = lpk_offset_of(&job->indices, k);
  if (LPK_VECTOR && __builtin_expect((ulong)index < job->extent, true)) return index;
  if (LPK_CLIPS) return clamp(index, 0l, job->extent - 1);
  if (LPK_WRAPS && (ulong)index >= job->extent) index %= job->extent;
  if (index < 0) index += job->extent;
  *bad |= (ulong)index >= job->extent;
  return (ulong)index < job->extent ? index : 0;
}

#if LPK_TAKES_ROWS

// Divides only where it steps into another row.
LPK_INLINE void lpk_gather_tile(const lpk_take_job* job, uint first, uint count, bool* bad) {
  const ulong indices = job->launch.whole / (job->blocks * job->row);
  ulong column = job->launch.start + first + get_local_id(0);
  ulong row = 0;
  for (size_t j = get_local_id(0); j < count;) {
    row += column / job->row;
    column %= job->row;
    const ulong block = job->blocks == 1 ? 0 : row / indices;
    const ulong from =
        (block * job->extent + lpk_row_of(job, row - block * indices, bad)) * job->row;
    const size_t end = min(j + (job->row - column), (ulong)count);
    LPK_STRIDED for (; j < end; j += LPK_WORK_GROUP, column += LPK_WORK_GROUP) {
      job->output[first + j] = lpk_input_at(&job->input, from + column);
    }
  }
}

#elif LPK_VECTOR

// A block is gathered in the nearest cache, and streamed out. All but the first start on a line.
LPK_INLINE void lpk_gather_tile(const lpk_take_job* job, uint first, uint count,
                                local lpk_input* block, bool* bad) {
  const uint skew = (size_t)(job->output + first) % LPK_CACHE_LINE / sizeof(lpk_input) % LPK_BLOCK;
  for (size_t done = 0, end; done < count; done = end) {
    end = min((uint)done + LPK_BLOCK - (done == 0 ? skew : 0), count);
    LPK_PREFETCH(&job->indices, job->launch.start + first + done, LPK_BLOCK, LPK_AHEAD);
    _Pragma("unroll 8") LPK_SCALAR for (size_t j = done; j < end; ++j) {
      const ulong row = lpk_row_of(job, job->launch.start + first + j, bad);
      block[j - done] = lpk_input_at(&job->input, row);
    }
    lpk_stream(job->output + first + done, block, (end - done) * sizeof(lpk_input));
  }
  lpk_end_streaming();
}

#else

// A run's loads are all made before its stores, so as to wait for memory only once.
LPK_INLINE void lpk_gather_run(const lpk_take_job* job, size_t first, uint count, bool* bad) {
  lpk_input items[LPK_RUN];
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    const ulong index = job->launch.start + first + k * LPK_WORK_GROUP;
    if (k < count) items[k] = lpk_input_at(&job->input, lpk_row_of(job, index, bad));
  }
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    if (k < count) job->output[first + k * LPK_WORK_GROUP] = items[k];
  }
}

LPK_INLINE void lpk_gather_tile(const lpk_take_job* job, uint first, uint count, bool* bad) {
  uint j = get_local_id(0);
  LPK_STRIDED for (; j + (LPK_RUN - 1) * LPK_WORK_GROUP < count; j += LPK_RUN * LPK_WORK_GROUP) {
    lpk_gather_run(job, (size_t)first + j, LPK_RUN, bad);
  }
  LPK_STRIDED for (; j < count; j += LPK_WORK_GROUP) lpk_gather_run(job, (size_t)first + j, 1, bad);
}

#endif

LPK_KERNEL void lpk_take(LPK_PARAMETERS(take)) {
  LPK_OPEN_JOB(take);
  const uint first = get_group_id(0) * LPK_TILE;
  bool bad = false;
#if LPK_VECTOR && !LPK_TAKES_ROWS
  local lpk_input block[LPK_BLOCK];
  lpk_gather_tile(&job, first, lpk_items_at(&job.launch, first, LPK_TILE), block, &bad);
#else
  lpk_gather_tile(&job, first, lpk_items_at(&job.launch, first, LPK_TILE), &bad);
#endif
  if (bad) lpk_report(job.fault);
  lpk_end_checks(job.launch.bound);
}
