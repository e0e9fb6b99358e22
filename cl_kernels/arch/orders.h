// The table that turns a mask into a permute.
#pragma once

#include "arch/instruction_sets.h"

#if LPK_AVX2 || LPK_NEON

// For each mask of eight lanes, the numbers of the set lanes, a byte each. `digits` has those of
// the higher lanes. Pasting them costs the compiler far less than working them out.
#define LPK_ORDERS_0(digits) digits, digits##00
#define LPK_ORDERS_1(digits) LPK_ORDERS_0(digits), LPK_ORDERS_0(digits##01)
#define LPK_ORDERS_2(digits) LPK_ORDERS_1(digits), LPK_ORDERS_1(digits##02)
#define LPK_ORDERS_3(digits) LPK_ORDERS_2(digits), LPK_ORDERS_2(digits##03)
#define LPK_ORDERS_4(digits) LPK_ORDERS_3(digits), LPK_ORDERS_3(digits##04)
#define LPK_ORDERS_5(digits) LPK_ORDERS_4(digits), LPK_ORDERS_4(digits##05)
#define LPK_ORDERS_6(digits) LPK_ORDERS_5(digits), LPK_ORDERS_5(digits##06)
#define LPK_ORDERS_7(digits) LPK_ORDERS_6(digits), LPK_ORDERS_6(digits##07)
constant ulong lpk_orders[256] = {LPK_ORDERS_7(0x0)};

#endif
