// Tallying without atomics: each work-item has a part of the items, and rows of its own. That is the
// fast way on a CPU, and gives sums of weights the same bits each run on any device.
#include "histogram/bin.h"

LPK_INLINE void lpk_tally_run(const lpk_histogram_job* job, global lpk_tally* rows, size_t first,
                              uint count) {
  uint guesses[LPK_RUN];
  for (size_t k = 0; k < count; ++k) guesses[k] = lpk_guess_bin(job, lpk_input_at(&job->input, first + k));
  // Equal neighbours would each wait for the last one's store.
  const uint turns = (1u << job->copy_bits) - 1;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {
    if (k >= count) continue;
    const uint bin = lpk_settle_bin(job, lpk_input_at(&job->input, first + k), guesses[k]);
    global lpk_tally* row = rows + (k % 4 & turns) * job->row_stride;
#if LPK_WEIGHTED
    row[bin] += bin == job->bins ? 1 : (lpk_tally)lpk_decode_value(lpk_value_at(&job->weights, first + k));
#else
    ++row[bin];
#endif
  }
}

LPK_KERNEL void lpk_histogram(LPK_PARAMETERS(histogram)) {
  LPK_JOB(histogram, job);
  const uint workers = job.row_count >> job.copy_bits;
  const uint worker = get_global_id(0);
  if (worker >= workers) return;
  global lpk_tally* rows = job.rows + (worker << job.copy_bits) * job.row_stride;
  const uint each = lpk_divide_up(job.launch.size, workers);
  size_t first = worker * each;
  const size_t end = first + lpk_items_at(&job.launch, first, each);
  LPK_DONT_UNROLL for (; first + LPK_RUN <= end; first += LPK_RUN) lpk_tally_run(&job, rows, first, LPK_RUN);
  LPK_DONT_UNROLL for (; first < end; ++first) lpk_tally_run(&job, rows, first, 1);
}
