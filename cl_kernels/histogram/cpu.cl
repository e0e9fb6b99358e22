// Tallying on a CPU, without atomics: each core has a part of the items, and rows of its own.
#define LPK_FOR_A_CPU
#include "cpu/worker.h"
#include "histogram/bin.h"

// Equal neighbours would each wait for the last one's store, so up to this many rows take turns.
#define LPK_TURNS (LPK_BLOCK < 4 ? 1 : 4)
// With more bins than this, a search would wait for memory.
#define LPK_CACHED_BINS 65536

LPK_INLINE void lpk_tally_item(const lpk_histogram_job* job, global lpk_tally* row, size_t position,
                               uint bin) {
#if LPK_WEIGHTED
  const lpk_tally weight = lpk_lift_at(&job->launch, &job->weights, position);
  row[bin] = lpk_add_tallies(job, row[bin], bin == job->bins ? LPK_OUTSIDE : weight);
#else
  ++row[bin];
#endif
}

// The bins are all guessed first, in a loop that the compiler vectorises.
LPK_INLINE void lpk_tally_block(const lpk_histogram_job* job, global lpk_tally* rows,
                                size_t first) {
  uint bins[LPK_BLOCK];
  uint unsure = false;
  LPK_WIDE_VECTORS for (size_t k = 0; LPK_HAS_EDGES && k < LPK_BLOCK; ++k) {
    bins[k] = lpk_guess_bin(job, lpk_key_at(&job->keys, first + k));
    unsure |= bins[k] == LPK_UNSURE;
  }
#if LPK_HAS_EDGES
  LPK_SCALAR for (size_t k = 0; unsure && job->bins > LPK_CACHED_BINS && k < LPK_BLOCK; ++k) {
    lpk_prefetch(job->starts + lpk_near_bin(job, lpk_key_at(&job->keys, first + k)));
  }
#endif
  LPK_DONT_UNROLL for (size_t k = 0; unsure && k < LPK_BLOCK; ++k) {
    bins[k] = lpk_settle_bin(job, lpk_key_at(&job->keys, first + k), bins[k]);
  }
  const uint last_copy = (1u << job->copy_bits) - 1;
  _Pragma("unroll 2") for (size_t at = 0; at < LPK_BLOCK; at += LPK_TURNS) {
    LPK_UNROLL for (size_t k = at; k < at + LPK_TURNS; ++k) {
      const uint bin = LPK_HAS_EDGES ? bins[k] : lpk_bin_of(job, lpk_key_at(&job->keys, first + k));
      lpk_tally_item(job, rows + ((k - at) & last_copy) * job->row_stride, first + k, bin);
    }
  }
}

LPK_KERNEL void lpk_histogram(LPK_PARAMETERS(histogram)) {
  LPK_OPEN_JOB(histogram);
  const uint worker = get_global_id(0);
  global lpk_tally* rows = job.rows + (worker << job.copy_bits) * job.row_stride;
  const uint each = lpk_divide_up(job.launch.size, get_global_size(0));
  size_t first = worker * each;
  const size_t end = first + lpk_items_at(&job.launch, first, each);
  LPK_DONT_UNROLL for (; first + LPK_BLOCK <= end; first += LPK_BLOCK) {
    LPK_PREFETCH(&job.keys, first, LPK_BLOCK, LPK_AHEAD);
    lpk_tally_block(&job, rows, first);
  }
  LPK_DONT_UNROLL for (; first < end; ++first) {
    lpk_tally_item(&job, rows, first, lpk_bin_of(&job, lpk_key_at(&job.keys, first)));
  }
  lpk_end_checks(job.launch.bound);
}

#if !LPK_WEIGHTED

// For fewer items than would pay for a row: one work-item counts them in the output itself.
LPK_KERNEL void lpk_count_in_output(LPK_PARAMETERS(histogram)) {
  LPK_OPEN_JOB(histogram);
  LPK_DONT_UNROLL for (size_t k = 0; k < job.launch.size; ++k) {
    const uint bin = lpk_bin_of(&job, lpk_key_at(&job.keys, k));
    if (bin != job.bins) {
      job.output[bin] = lpk_encode_output(lpk_decode_output(job.output[bin]) + 1);
    } else if (job.fault) {
      lpk_report(job.fault);
    }
  }
  lpk_end_checks(job.launch.bound);
}

#endif
