// Reduction, on any subgroup back end. Each work-group folds a range of tiles into a partial, and
// one more folds the partials. The order depends only on the length and the variant.
#include "arch/state_word.h"
#include "group/scan.h"
#include "reduce/job.h"

#define LPK_ROW (LPK_WORK_GROUP * LPK_RUN)

// Sets `totals` to those of this lane's run in each row of a tile; the first is at `position`.
LPK_INLINE void lpk_fold_runs(const lpk_reduce_job* job, uint position, lpk_prefix* totals) {
  const uint last = position + (LPK_ROWS - 1) * LPK_ROW;
  if (lpk_items_at(&job->launch, last, LPK_RUN) == LPK_RUN && lpk_input_is_aligned(&job->input)) {
    lpk_input_run runs[LPK_ROWS];
    LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
      lpk_read_input_run(&job->input, &runs[row], (size_t)position + row * LPK_ROW, LPK_RUN, true);
    }
    LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
      totals[row] = lpk_just(lpk_fold_run(&job->launch, &runs[row], position + row * LPK_ROW));
    }
  } else {
    LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
      const uint count = lpk_items_at(&job->launch, position + row * LPK_ROW, LPK_RUN);
      totals[row] = lpk_nothing();
      if (count != 0)
        totals[row] =
            lpk_just(lpk_fold_serially(&job->launch, &job->input, position + row * LPK_ROW, count));
    }
  }
}

// The total of the lanes whose run exists in the row that starts at `first`.
LPK_INLINE lpk_total lpk_fold_lanes(lp_subgroup sg, const lpk_reduce_job* job,
                                    LPK_SHARED lpk_total* subgroup_totals, lpk_total own,
                                    uint first) {
  const uint lanes = lpk_divide_up(lpk_items_at(&job->launch, first, LPK_ROW), LPK_RUN);
  lpk_prefix before;
  return lpk_scan_lanes(sg, &job->launch, subgroup_totals, own, lanes, &before);
}

// Partials that a lane loads at once, so as to wait for memory only once. Intel's GPUs have
// registers for 64 bytes of them.
#define LPK_BATCH (sizeof(lpk_total) > 16 ? 1 : sizeof(lpk_total) > 8 && !LPK_PTX_SM ? 4 : 8)

// One work-group calls this, when all the partials are written.
LPK_INLINE void lpk_end_launch(lp_subgroup sg, const lpk_reduce_job* job,
                               LPK_SHARED lpk_total* subgroup_totals) {
  const uint count = lpk_partials_in_use(job);
  const uint each = max(lpk_divide_up(count, LPK_WORK_GROUP), 1u);
  const uint first = lp_linear_id(sg) * each;
  const uint end = min(first + each, count);
  lpk_prefix own = lpk_nothing();
  for (uint k = first; k < end; k += LPK_BATCH) {
    lpk_total batch[LPK_BATCH];
    LPK_UNROLL for (uint j = 0; j < LPK_BATCH; ++j) batch[j] = job->partials[min(k + j, end - 1)];
    LPK_UNROLL for (uint j = 0; j < LPK_BATCH; ++j) {
      if (k + j < end) lpk_extend(&job->launch, &own, batch[j]);
    }
  }
  lpk_prefix before;
  lpk_prefix all;
  all.total = lpk_scan_lanes(sg, &job->launch, subgroup_totals, own.total,
                             lpk_divide_up(count, each), &before);
  all.present = count != 0;
  lpk_prefix seeded_all = lpk_carried(&job->launch, job->seeded, job->initial);
  lpk_join(&job->launch, &seeded_all, &all);
  if (get_local_id(0) == 0) lpk_write_carry(&job->launch, job->initial, &seeded_all);
}

LPK_KERNEL void lpk_reduce(LPK_PARAMETERS(reduce)) {
  LP_SUBGROUP(sg);
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  LPK_OPEN_JOB(reduce);

  // One work-group stays, to end a launch that has no items.
  const uint groups = max(lpk_partials_in_use(&job), 1u);
  if (get_group_id(0) >= groups) return;
  const uint begin = get_group_id(0) * lpk_tiles_each(&job);
  const uint end = min(begin + lpk_tiles_each(&job), job.launch.tiles);

  // A commutative operator lets each lane keep a total of its own until the end. Any other needs
  // the lanes folded after each tile, which then has one row.
  lpk_prefix so_far = lpk_nothing();
  uint tile = begin;
  do {
    lpk_prefix totals[LPK_ROWS];
    lpk_fold_runs(&job, tile * LPK_TILE + lp_linear_id(sg) * LPK_RUN, totals);
#if LPK_COMMUTATIVE
    LPK_UNROLL for (uint row = 0; row < LPK_ROWS; ++row) {
      lpk_join(&job.launch, &so_far, &totals[row]);
    }
#else
    const lpk_total total =
        lpk_fold_lanes(sg, &job, subgroup_totals, totals[0].total, tile * LPK_TILE);
    lpk_extend(&job.launch, &so_far, total);
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the totals before the next tile writes them.
#endif
  } while (++tile < end);
#if LPK_COMMUTATIVE
  so_far.total = lpk_fold_lanes(sg, &job, subgroup_totals, so_far.total, begin * LPK_TILE);
#endif
  if (get_local_id(0) == 0) job.partials[get_group_id(0)] = so_far.total;

#if LPK_PTX_SM
  // The last work-group to finish ends the launch, which saves another.
  local uint drawn;
  if (get_local_id(0) == 0) {
    lpk_fence();
    drawn = lpk_draw_ticket(&job.launch, groups);
    if (drawn == groups - 1) lpk_fence();
  }
  barrier(CLK_GLOBAL_MEM_FENCE |
          CLK_LOCAL_MEM_FENCE);  // The ticket is drawn, and the totals are free.
  if (drawn == groups - 1) lpk_end_launch(sg, &job, subgroup_totals);
#endif
  lpk_end_checks(job.launch.bound);
}

#if !LPK_PTX_SM

// One work-group, after lpk_reduce.
LPK_KERNEL void lpk_fold_partials(LPK_PARAMETERS(reduce)) {
  LP_SUBGROUP(sg);
  local lpk_total subgroup_totals[LPK_SUBGROUPS];
  LPK_OPEN_JOB(reduce);
  lpk_end_launch(sg, &job, subgroup_totals);
  lpk_end_checks(job.launch.bound);
}

#endif
