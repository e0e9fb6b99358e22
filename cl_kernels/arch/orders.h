// The table that turns a mask into a permute.
#pragma once

#include "arch/instruction_sets.h"

#if LPK_AVX2 || LPK_NEON

// For each mask of eight lanes, the numbers of the set lanes, a byte each.
#define LPK_PUSH(mask, lane, later) \
  ((ulong)(later) << 8 * ((mask) >> lane & 1) | lane * ((mask) >> lane & 1))
#define LPK_PUSH4(m, a, b, c, d, later) \
  LPK_PUSH(m, a, LPK_PUSH(m, b, LPK_PUSH(m, c, LPK_PUSH(m, d, later))))
#define LPK_ORDER(m) LPK_PUSH4(m, 0, 1, 2, 3, LPK_PUSH4(m, 4, 5, 6, 7, 0))
#define LPK_ORDERS4(m) LPK_ORDER(m), LPK_ORDER(m + 1), LPK_ORDER(m + 2), LPK_ORDER(m + 3)
#define LPK_ORDERS16(m) LPK_ORDERS4(m), LPK_ORDERS4(m + 4), LPK_ORDERS4(m + 8), LPK_ORDERS4(m + 12)
#define LPK_ORDERS64(m) \
  LPK_ORDERS16(m), LPK_ORDERS16(m + 16), LPK_ORDERS16(m + 32), LPK_ORDERS16(m + 48)
constant ulong lpk_orders[256] = {LPK_ORDERS64(0), LPK_ORDERS64(64), LPK_ORDERS64(128),
                                  LPK_ORDERS64(192)};

#endif
