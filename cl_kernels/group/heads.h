// A tile's heads in local memory: a word for each lane, with a bit for each item of its share,
// which is at most 32 consecutive items.
#pragma once

#include "group/shape.h"

// `bits` are for the items from `j` on, within one share. The words have been cleared.
LPK_INLINE void lpk_mark_heads(local uint* heads, uint j, uint bits) {
  if (bits != 0) atomic_or(heads + j / LPK_SHARE, bits << j % LPK_SHARE);
}

// The bits of the heads in item `j`'s share, up to and including its own.
LPK_INLINE uint lpk_heads_through(local const uint* heads, uint j) {
  return heads[j / LPK_SHARE] & ~0u >> (31 - j % LPK_SHARE);
}
