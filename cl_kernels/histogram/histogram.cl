// Counting on a GPU, with atomics, into one row. A work-group counts in local memory if the bins
// fit there. With 32 copies of each, no two lanes of a subgroup ever want the same bank.
#include "arch/narrow.h"
#include "group/shape.h"
#include "histogram/bin.h"

#define LPK_ROW (LPK_WORK_GROUP * LPK_RUN)

// `own` is this lane's copy of bin 0.
LPK_INLINE void lpk_count_locally(const lpk_histogram_job* job, local uint* own, uint bin) {
  atomic_inc((local uint*)((local uchar*)own + bin * job->bin_bytes));
}

// Counts this lane's runs, the first of which is at `position`.
LPK_INLINE void lpk_count_rows(const lpk_histogram_job* job, local uint* own, size_t position) {
  lpk_key_run runs[LPK_ROWS];
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    lpk_read_key_run(&job->keys, &runs[row], position + row * LPK_ROW, LPK_RUN, true);
  }
  LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
    uint unsure = 0;
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
      const uint bin = lpk_guess_bin(job, lpk_item_in(&runs[row], k));
      if (LPK_HAS_EDGES && bin == LPK_UNSURE) {
        unsure |= 1u << k;
      } else {
        lpk_count_locally(job, own, bin);
      }
    }
    // These are read again, since a loop that picks among registers would put them in memory.
    for (; unsure != 0; unsure &= unsure - 1) {
      const uint k = lpk_lowest_bit(unsure);
      lpk_count_locally(job, own,
                        lpk_search_bin(job, lpk_key_at(&job->keys, position + row * LPK_ROW + k)));
    }
  }
}

LPK_KERNEL void lpk_histogram(LPK_PARAMETERS(histogram)) {
  local uint counters[LPK_COUNTERS];
  LPK_OPEN_JOB(histogram);
  const uint place = get_local_id(0);
  const uint copies = 1u << job.copy_bits;
  const bool locally = job.bins < LPK_COUNTERS;
  const uint local_bins = locally ? job.bins + 1 : 0;
  LPK_STRIDED for (uint k = place; k < local_bins * copies; k += LPK_WORK_GROUP) counters[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The counters are cleared before any is used.

  local uint* own = counters + (place & (copies - 1));
  for (uint tile = get_group_id(0); tile < job.launch.tiles; tile += get_num_groups(0)) {
    const uint first = tile * LPK_TILE;
    const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
    if (locally && count == LPK_TILE && lpk_key_is_aligned(&job.keys)) {
      lpk_count_rows(&job, own, (size_t)first + place * LPK_RUN);
    } else {
      LPK_STRIDED for (uint j = place; j < count; j += LPK_WORK_GROUP) {
        const uint bin = lpk_bin_of(&job, lpk_key_at(&job.keys, first + j));
        if (locally) lpk_count_locally(&job, own, bin);
        if (!locally && (bin != job.bins || job.fault)) atomic_inc(job.rows + bin);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Everything is counted before the copies are added up.

  LPK_STRIDED for (uint bin = place; bin < local_bins; bin += LPK_WORK_GROUP) {
    uint sum = 0;
    // Each lane starts at its own copy, and so on its own bank.
    LPK_STRIDED for (uint k = 0; k < copies; ++k) {
      sum += counters[bin * copies + ((place + k) & (copies - 1))];
    }
    if (sum != 0) atomic_add(job.rows + bin, sum);
  }
  lpk_end_checks(job.launch.bound);
}
