// Moving a value of any type between lanes.
#pragma once

#include "group/shape.h"

// Declares lpk_fetch_NAME(sg, value, lane), which gives the `value` of that lane of the subgroup.
#define LPK_DECLARE_FETCH(name, type)                                       \
  LPK_INLINE type lpk_fetch_##name(lp_subgroup sg, type value, uint lane) { \
    union {                                                                 \
      uint words[(sizeof(type) + 3) / 4];                                   \
      type value;                                                           \
    } split = {{0}};                                                        \
    split.value = value;                                                    \
    for (uint k = 0; k < sizeof(split.words) / 4; ++k) {                    \
      split.words[k] = lp_shuffle(sg, split.words[k], lane);                \
    }                                                                       \
    return split.value;                                                     \
  }

// The lane `delta` below this one, or lane 0.
LPK_INLINE uint lpk_lane_below(lp_subgroup sg, uint delta) {
  return lp_local_id(sg) >= delta ? lp_local_id(sg) - delta : 0;
}
