// The user's expressions, and what they can name besides their items: run-time values and tables.
//
// A part that calls the expression `role` defines LPK_SIGNATURE_role, whose first parameter is
// `lpk_bound`. The host writes the function after all our code, so that the user's macros reach
// none of it: the signature, `{`, LPK_NAME_BINDINGS, and the expression to return.
#pragma once

#include "core/float_bits.h"
#include "core/mixed_comparisons.h"
#include "core/types.h"

// Every expression's values and tables, and the state of the checks.
#define LPK_VALUE_FIELD(role, type, name) type role##_##name;
#define LPK_TABLE_FIELD(role, type, name) \
  global const type* role##_##name;       \
  ulong entries_##role##_##name;
typedef struct {
  char never_empty;
  LPK_BINDINGS(LPK_VALUE_FIELD, LPK_TABLE_FIELD)
#if LPK_CHECKS
  global const uchar* blank;
  global uint* fault;
  uint first_check;  // The numbers that the call's earlier programs have taken.
#if defined(POCL_DEVICE_ADDRESS_BITS) && !LPK_VECTOR
  // For AVX-512, PoCL 3.1 would keep a vector of flags across a barrier, and misread its bits.
  volatile
#endif
      uint failed;
  uint excused;
  uint covered, covered_count;  // The positions of the items that are in segments.
#endif
} lpk_bindings;

// Follows a kernel's last parameter, without a comma. A table's place is its offset in bytes, and
// its entries.
#define LPK_VALUE_PARAMETER(role, type, name) , type lpk_##role##_##name
#define LPK_TABLE_PARAMETER(role, type, name) \
  , global uchar *lpk_##role##_##name, ulong2 lpk_place_##role##_##name
#define LPK_BINDING_PARAMETERS LPK_BINDINGS(LPK_VALUE_PARAMETER, LPK_TABLE_PARAMETER)

#define LPK_VALUE_FILL(role, type, name) lpk_bound.role##_##name = lpk_##role##_##name;
#define LPK_TABLE_FILL(role, type, name)                                       \
  lpk_bound.role##_##name =                                                    \
      (global const type*)(lpk_##role##_##name + lpk_place_##role##_##name.x); \
  lpk_bound.entries_##role##_##name = lpk_place_##role##_##name.y;
// Fills the variable `lpk_bound` from those parameters.
#define LPK_FILL_BINDINGS() LPK_BINDINGS(LPK_VALUE_FILL, LPK_TABLE_FILL)

// Declares one expression's names, in a function with the parameter `lpk_bound`.
#define LPK_VALUE_NAME(role, type, name) const type name = lpk_bound->role##_##name;
#define LPK_TABLE_NAME(role, type, name)                    \
  global const type* const name = lpk_bound->role##_##name; \
  typedef type lpk_entry_##name;                            \
  const ulong lpk_entries_##name = lpk_bound->entries_##role##_##name;
#define LPK_NAME_BINDINGS(role, first_failure) \
  const uint lpk_failures = first_failure;     \
  LPK_BINDINGS_##role(LPK_VALUE_NAME, LPK_TABLE_NAME)
