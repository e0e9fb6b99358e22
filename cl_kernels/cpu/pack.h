// Packing the flagged items of a run on a CPU, by a permute where there is one.
#pragma once

#include "arch/vector.h"

// Items that a pack may write past the last flagged one.
#define LPK_PACK_SLACK 16

// Declares lpk_pack_NAME, which appends to `packed` the items of a run that `mask` has.
#define LPK_DECLARE_PACK(name, type)                                                  \
  LPK_INLINE void lpk_pack_##name(local type* packed, const type* items, uint mask) { \
    const uint lanes = lpk_compress_lanes(sizeof(type));                              \
    if (lanes != 0) {                                                                 \
      LPK_UNROLL for (uint k = 0; k < LPK_RUN; k += lanes) {                          \
        lpk_compress(packed + lpk_popcount(mask & ((1u << k) - 1)), items + k,        \
                     mask >> k & ((1u << lanes) - 1), sizeof(type));                  \
      }                                                                               \
    } else {                                                                          \
      LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {                                 \
        *packed = items[k];                                                           \
        packed += mask >> k & 1;                                                      \
      }                                                                               \
    }                                                                                 \
  }
