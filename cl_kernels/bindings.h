// What the user's expressions can name besides their items: run-time values and tables.
//
// LPK_BINDINGS(VALUE, TABLE) lists them all, each as (role, type, name), and LPK_BINDINGS_role
// those of one expression.
#pragma once

#include "prelude.h"

#define LPK_VALUE_FIELD(role, type, name) type role##_##name;
#define LPK_TABLE_FIELD(role, type, name) global const type* role##_##name;
typedef struct {
  char never_empty;
  LPK_BINDINGS(LPK_VALUE_FIELD, LPK_TABLE_FIELD)
} lpk_bindings;

// Follows a kernel's last parameter, without a comma.
#define LPK_VALUE_PARAMETER(role, type, name) , type lpk_##role##_##name
#define LPK_TABLE_PARAMETER(role, type, name) \
  , global uchar *lpk_##role##_##name, ulong lpk_offset_##role##_##name
#define LPK_BINDING_PARAMETERS LPK_BINDINGS(LPK_VALUE_PARAMETER, LPK_TABLE_PARAMETER)

#define LPK_VALUE_FILL(role, type, name) lpk_bound.role##_##name = lpk_##role##_##name;
#define LPK_TABLE_FILL(role, type, name) \
  lpk_bound.role##_##name = (global const type*)(lpk_##role##_##name + lpk_offset_##role##_##name);
// Declares `lpk_bound` from those parameters.
#define LPK_GATHER_BINDINGS() \
  lpk_bindings lpk_bound;     \
  LPK_BINDINGS(LPK_VALUE_FILL, LPK_TABLE_FILL)

// Declares one expression's names, in a function with the parameter `lpk_bound`.
#define LPK_VALUE_NAME(role, type, name) const type name = lpk_bound->role##_##name;
#define LPK_TABLE_NAME(role, type, name) global const type* const name = lpk_bound->role##_##name;
#define LPK_NAME_BINDINGS(role) LPK_BINDINGS_##role(LPK_VALUE_NAME, LPK_TABLE_NAME)

// Comparisons on the bits of floats, for devices that flush subnormals or lack fp64. An order is a
// signed integer that sorts as the float does, with both zeros equal.
#define LPK_DECLARE_ORDER(bits, order, infinity)                                           \
  LPK_INLINE bits lpk_magnitude_##bits(bits a) { return a << 1 >> 1; }                     \
  LPK_INLINE bool lpk_is_nan_##bits(bits a) { return lpk_magnitude_##bits(a) > infinity; } \
  LPK_INLINE order lpk_order_##bits(bits a) {                                              \
    return (order)a < 0 ? -(order)lpk_magnitude_##bits(a) : (order)a;                      \
  }
LPK_DECLARE_ORDER(uint, int, 0x7f800000u)
LPK_DECLARE_ORDER(ulong, long, 0x7ff0000000000000ul)

// Only != holds for a NaN, and only != holds for both (0, 1) and (1, 0).
#define LPK_COMPARE_BITS(bits, a, op, b)                             \
  (lpk_is_nan_##bits(a) | lpk_is_nan_##bits(b) ? (0 op 1) & (1 op 0) \
                                               : lpk_order_##bits(a) op lpk_order_##bits(b))
