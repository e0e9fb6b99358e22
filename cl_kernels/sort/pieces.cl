// The end of a radix sort whose passes took only the top digits, as sort/plan.h may decide. They
// leave the items in buckets. A piece is a run of whole buckets, which one work-group sorts by
// itself.
#define LPK_IN_PIECES
#include "sort/cuts.h"
#include "sort/piece.h"

// The whole work-group calls the rest.

// A pass over `size` items, a tile at a time: once to count them, and once to move them.
LPK_INLINE void lpk_pass_alone(const lpk_radix_job* job, lpk_tile tile, ulong size) {
  const lpk_columns from = tile.from;
  ulong starts[LPK_BINS_EACH];
  LPK_FOR_OWN_BINS(tile.sg, k, bin) starts[k] = 0;
  LPK_DONT_UNROLL for (uint moves = 0; moves < 2; ++moves) {
    LPK_DONT_UNROLL for (ulong first = 0; first < size; first += LPK_TILE) {
      tile.from = lpk_columns_from(from, first);
      tile.size = min(size - first, (ulong)LPK_TILE);
      lpk_clear_counters(&tile);
      lpk_count_surely(job, &tile);
      uint totals[LPK_BINS_EACH];
      lpk_total_bins(&tile, totals);
      uint slot = lpk_deal_slots(&tile, totals);
      LPK_FOR_OWN_BINS(tile.sg, k, bin) {
        tile.storage->offsets[bin] = starts[k] - slot;
        starts[k] += moves ? totals[k] : slot;
        slot += totals[k];
      }
      if (!moves) continue;
      lpk_place_surely(job, &tile);
      barrier(CLK_LOCAL_MEM_FENCE);  // Every tag and offset is written before any is read.
      lpk_write_surely(&tile);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);  // All are moved before any is read again.
}

// For a bucket that is larger than a tile, or whose atomics were served out of order.
LPK_INLINE void lpk_sort_surely(const lpk_radix_job* job, lpk_tile tile, lpk_plan plan, uint digits,
                                ulong first, ulong size) {
  lpk_radix_job turn = *job;
  bool in_output = lpk_end_in_output(plan);
  // Any pass after the last repeats it, to end in the output.
  LPK_DONT_UNROLL for (; digits != 0 || !in_output; digits &= digits - 1) {
    if (digits != 0) turn.pass = lpk_lowest_bit(digits);
    tile.from = lpk_columns_from(LPK_OUTPUT_OR_SPARE(job, in_output), first);
    in_output = !in_output;
    tile.to = lpk_columns_from(LPK_OUTPUT_OR_SPARE(job, in_output), first);
    lpk_pass_alone(&turn, tile, size);
  }
}

LPK_INLINE void lpk_sort_piece(lp_subgroup sg, const lpk_radix_job* job,
                               LPK_SHARED lpk_local_storage* storage, lpk_plan plan, ulong first,
                               ulong size) {
  const lpk_columns from =
      lpk_columns_from(LPK_OUTPUT_OR_SPARE(job, lpk_end_in_output(plan)), first);
  const lpk_ordinal within = ((lpk_ordinal)1 << plan.split) - 1;
  const lpk_ordinal lowest = LPK_ORDINAL_OF(job, from.keys[0]) & ~within;
  const lpk_ordinal highest = LPK_ORDINAL_OF(job, from.keys[size - 1]) | within;
  const uint width = 8 * sizeof(lpk_ordinal);
  const uint bits = width - clz(highest - lowest);
  const uint above = ~lpk_first_bits(plan.split / LPK_DIGIT_BITS);

  const uint own = lpk_forget(lp_id(sg) * LPK_SHARE * LPK_LANES + lp_local_id(sg));
  lpk_piece piece = {{sg, storage, storage->counters + lp_id(sg) * LPK_BINS, from,
                      lpk_columns_from(LPK_OUTPUT_OR_SPARE(job, true), first), size, own},
                     lpk_divide_up(sub_sat((uint)size, own), LPK_LANES),
                     lowest,
                     plan.left | (above & lpk_first_bits(lpk_divide_up(bits, LPK_DIGIT_BITS))),
                     bits};
  if (get_local_id(0) == 0) storage->disordered = false;
  if (size <= LPK_TILE && lpk_sort_quickly(job, &piece)) return;

  const uint differing = lpk_divide_up(width - clz(highest ^ lowest), LPK_DIGIT_BITS);
  lpk_sort_surely(job, piece.tile, plan, plan.left | (plan.live & lpk_first_bits(differing)), first,
                  size);
}

// A work-group for each window. It sorts the buckets that begin there: all together if they fit a
// tile, or else the last by itself.
LPK_KERNEL void lpk_sort_pieces(LPK_PARAMETERS(radix)) {
  LP_SUBGROUP(sg);
  local lpk_local_storage storage;
  LPK_OPEN_JOB(radix);
  const lpk_plan plan = *lpk_plan_of(&job);
  ulong first = lpk_cuts_of(&job)[get_group_id(0)].y;
  const ulong2 last = lpk_cuts_of(&job)[get_group_id(0) + 1];
  if (plan.left == 0 || get_group_id(0) * LPK_WINDOW_ITEMS >= job.launch.whole) return;

  LPK_DONT_UNROLL while (first < last.y) {
    const ulong end = last.y - first > LPK_TILE && last.x > first ? last.x : last.y;
    lpk_sort_piece(sg, &job, &storage, plan, first, end - first);
    first = end;
    barrier(CLK_LOCAL_MEM_FENCE);  // All have done with the storage.
  }
}
