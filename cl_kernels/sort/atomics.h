// Whether a device serves a subgroup's atomics on one counter in the order of its lanes, as quick.h
// and piece.h hope. They check each result anyway, so this only spares them the try.
#pragma once

#include "group/shape.h"

#define LPK_TRIED_COUNTERS 3
#define LPK_TRIED_WORDS (LPK_TRIED_COUNTERS + 1)

// The whole work-group calls this. `table` has LPK_TRIED_WORDS.
LPK_INLINE bool lpk_atomics_look_ordered(lp_subgroup sg, LPK_SHARED uint* table) {
  LPK_STRIDED for (uint k = get_local_id(0); k < LPK_TRIED_WORDS; k += LPK_WORK_GROUP) table[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The counters are cleared before any is used.
  uint wrong = 0;
  LPK_UNROLL for (uint row = 0; row < 2; ++row) {
    const uint place = row * LPK_LANES + lp_local_id(sg);
    if (lp_id(sg) == 0)
      wrong |= atomic_inc(table + place % LPK_TRIED_COUNTERS) ^ place / LPK_TRIED_COUNTERS;
  }
  atomic_or(table + LPK_TRIED_COUNTERS, wrong);
  barrier(CLK_LOCAL_MEM_FENCE);  // All have tried before the verdict is read.
  const bool ordered = table[LPK_TRIED_COUNTERS] == 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // It is read before the table is used again.
  return ordered;
}
