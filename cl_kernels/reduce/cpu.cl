// Reduction on a CPU, in the two kernels of reduce.cl.
#define LPK_FOR_A_CPU
#include "cpu/fold.h"
#include "reduce/job.h"

LPK_KERNEL void lpk_reduce(LPK_PARAMETERS(reduce)) {
  LPK_OPEN_JOB(reduce);
  if (get_group_id(0) >= lpk_partials_in_use(&job)) return;
  const uint begin = get_group_id(0) * lpk_tiles_each(&job);
  const uint end = min(begin + lpk_tiles_each(&job), job.launch.tiles);
  lpk_prefix so_far = lpk_nothing();
  for (uint tile = begin; tile < end; ++tile) {
    lpk_extend(&job.launch, &so_far, lpk_fold_tile(&job.launch, &job.input, tile));
  }
  job.partials[get_group_id(0)] = so_far.total;
  lpk_end_checks(job.launch.bound);
}

LPK_KERNEL void lpk_fold_partials(LPK_PARAMETERS(reduce)) {
  LPK_OPEN_JOB(reduce);
  lpk_prefix all = lpk_carried(&job.launch, job.seeded, job.initial);
  for (uint k = 0; k < lpk_partials_in_use(&job); ++k) {
    lpk_extend(&job.launch, &all, job.partials[k]);
  }
  lpk_write_carry(&job.launch, job.initial, &all);
  lpk_end_checks(job.launch.bound);
}
