// What one launch of a scan or a reduction carries to the next.
#pragma once

#include "fold/prefix.h"

// The total of what comes before the launch, which starts with `initial` if `seeded`. A carry is
// copied by its members, since Intel's GPU compiler would keep its padding in private memory.
LPK_INLINE lpk_prefix lpk_carried(const lpk_launch* launch, bool seeded, lpk_output initial) {
  lpk_prefix seed = seeded ? lpk_just(lpk_accumulator_of(initial)) : lpk_nothing();
  if (launch->start != 0) {
    global const lpk_prefix* carry = (global const lpk_prefix*)launch->carry_in;
    seed.total = carry->total;
    seed.present = carry->present;
  }
  return seed;
}

// Ends a launch. `initial` is the result of no items.
LPK_INLINE void lpk_write_carry(const lpk_launch* launch, lpk_output initial,
                                const lpk_prefix* all) {
  global lpk_prefix* carry = (global lpk_prefix*)launch->carry_out;
  carry->total = all->total;
  carry->present = all->present;
  *(global lpk_output*)launch->result = all->present ? lpk_output_of(all->total) : initial;
}
