// Sums of weights on a GPU. Atomics would add floats in another order each run, so the host sorts
// the weights by bin, and adds up each run of equal bins. These kernels come before and after that.
#define LPK_WEIGHTED 1
#include "histogram/bin.h"

// Writes each item's bin and weight, and how many there are.
LPK_KERNEL void lpk_histogram(LPK_PARAMETERS(histogram)) {
  LPK_OPEN_JOB(histogram);
  const uint first = get_group_id(0) * LPK_TILE;
  const uint count = lpk_items_at(&job.launch, first, LPK_TILE);
  LPK_STRIDED for (uint j = get_local_id(0); j < count; j += LPK_WORK_GROUP) {
    job.listed_bins[first + j] = lpk_bin_of(&job, lpk_key_at(&job.keys, first + j));
    job.listed_weights[first + j] = lpk_input_at(&job.weights, first + j);
  }
  if (get_global_id(0) == 0) *job.listed = job.launch.size;
  lpk_end_checks(job.launch.bound);
}

// Puts the total of each bin that has items in its place in the row.
LPK_KERNEL void lpk_place_totals(LPK_PARAMETERS(histogram)) {
  LPK_OPEN_JOB(histogram);
  const uint run = get_global_id(0);
  if (run >= *job.runs) return;
  const uint bin = job.run_bins[run];
  job.rows[bin] = bin == job.bins ? LPK_OUTSIDE : job.run_totals[run];
}
