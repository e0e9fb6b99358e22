// Comparing two kinds of number by their values, where C would first convert one and change it.
// Each result compares with 0 as `a` does with `b`. The host puts these in place of the user's
// comparisons; see host/src/expression/mixed_comparisons.cpp.
#pragma once

#include "core/prelude.h"

// Has the sign of what an integer loses on becoming the float `near`.
#define LPK_DECLARE_LOSS(integer)                              \
  LPK_INLINE float lpk_loss_##integer(integer a, float near) { \
    const integer low = a & 0xff;                              \
    return (float)(a - low) - near + (float)(int)low;          \
  }
LPK_DECLARE_LOSS(int)
LPK_DECLARE_LOSS(uint)

// NumPy compares these as doubles, so what a double loses too does not count.
LPK_INLINE float lpk_loss_ulong(ulong a, float near) {
  const long lost = a - (near < 0x1p64f ? (ulong)near : 0);
  const long unseen = 1024l >> clz(a | 1);
  return lost > unseen ? 1.0f : lost < -unseen ? -1.0f : 0.0f;
}

LPK_INLINE float lpk_loss_long(long a, float near) {
  const float lost = lpk_loss_ulong(a < 0 ? -(ulong)a : (ulong)a, fabs(near));
  return a < 0 ? -lost : lost;
}

#define LPK_DECLARE_WITH_FLOAT(integer)                                \
  LPK_INLINE float lpk_compare_##integer##_float(integer a, float b) { \
    const float near = (float)a, lost = lpk_loss_##integer(a, near);   \
    return near == b ? lost : near - b;                                \
  }
LPK_DECLARE_WITH_FLOAT(int)
LPK_DECLARE_WITH_FLOAT(uint)
LPK_DECLARE_WITH_FLOAT(long)
LPK_DECLARE_WITH_FLOAT(ulong)

#define LPK_DECLARE_WITH_SIGNED(integer)                                    \
  LPK_INLINE int lpk_compare_u##integer##_signed(u##integer a, integer b) { \
    return (b < 0) | (a > (u##integer)b) ? 1 : a == (u##integer)b ? 0 : -1; \
  }
LPK_DECLARE_WITH_SIGNED(int)
LPK_DECLARE_WITH_SIGNED(long)
