// Checks of what expressions read from tables. The host writes these into an expression; see
// host/src/expression/table_reads.hpp. A read that would leave its table takes one of its entries
// or zeros, and the call reports it.
//
// Each check has a number, from 1 on. A work-item keeps the highest that has failed in a register,
// so that loops still vectorise, and hands it to the host as it leaves the kernel.
#pragma once

#include "launch/bindings.h"

// Whether kernels run expressions on items that are in no segment, and so must not fail.
#define LPK_EXCUSES (LPK_CHECKS && (LPK_HAS_OFFSETS || LPK_WITHIN_OFFSETS))

#if LPK_CHECKS

// Follows the bindings' parameters. `lpk_blank` is zeros, for the reads that have no entry to take.
#define LPK_CHECK_PARAMETERS \
  , global uchar *lpk_blank, global uint *lpk_faults, ulong2 lpk_fault_and_first_check

#define LPK_START_CHECKS()                                      \
  lpk_bound.blank = lpk_blank;                                  \
  lpk_bound.fault = lpk_faults + lpk_fault_and_first_check.x;   \
  lpk_bound.first_check = lpk_fault_and_first_check.y;          \
  lpk_bound.failed = lpk_bound.excused = lpk_bound.covered = 0; \
  lpk_bound.covered_count = UINT_MAX

// Every work-item calls this after its last expression, unless an earlier kernel has run the same.
LPK_INLINE void lpk_end_checks(const lpk_bindings* bound) {
  if (bound->failed != 0) atomic_max(bound->fault, bound->failed);
}

// A CPU's scalar loop is quickest with a branch, and its vector loop has none anyway.
#if LPK_VECTOR
#define LPK_RARELY(condition) __builtin_expect(condition, false)
#else
#define LPK_RARELY(condition) (condition)
#endif

// Returns `fails`.
LPK_INLINE bool lpk_check(const lpk_bindings* bound, uint number, bool fails) {
  if (LPK_RARELY(fails)) {
    const uint failed = bound->excused ? 0 : bound->first_check + number;
    ((lpk_bindings*)bound)->failed = bound->failed > failed ? bound->failed : failed;
    return true;
  }
  return false;
}

LPK_INLINE bool lpk_is_past(ulong entries, ulong index) { return index >= entries; }

// `index` if it is below `end`, and else 0 or the last that is. A GPU is quickest if its load does
// not wait for the check.
LPK_INLINE uint lpk_index_below(const lpk_bindings* bound, uint number, uint end, uint index) {
  const bool fails = index >= end;
#if LPK_VECTOR
  return lpk_check(bound, number, fails) ? 0 : index;
#else
  ((lpk_bindings*)bound)->failed =
      max(bound->failed, fails && !bound->excused ? bound->first_check + number : 0);
  return min(index, sub_sat(end, 1u));
#endif
}

// `index` if a table of `entries` has it, and else one that may be read. One of 32 bits is checked
// in 32.
LPK_OVERLOAD ulong lpk_index(const lpk_bindings* bound, uint number, ulong entries, ulong index) {
  return lpk_check(bound, number, lpk_is_past(entries, index)) ? 0 : index;
}
LPK_OVERLOAD ulong lpk_index(const lpk_bindings* bound, uint number, ulong entries, long index) {
  return lpk_index(bound, number, entries, (ulong)index);
}
LPK_OVERLOAD int lpk_index(const lpk_bindings* bound, uint number, ulong entries, int index) {
  // The last term is 0. Without it the compiler would widen the index, and a gather with it.
  const uint end = (entries < 0x80000000u ? entries : 0x80000000u) + (bound->first_check >> 31);
  return lpk_index_below(bound, number, end, index);
}
LPK_OVERLOAD uint lpk_index(const lpk_bindings* bound, uint number, ulong entries, uint index) {
  return lpk_check(bound, number, index >= (uint)entries && entries <= UINT_MAX) ? 0 : index;
}

// The place `steps` of `bytes` each after `start`, or one in no table if that might wrap.
LPK_INLINE ulong lpk_advance(ulong start, ulong steps, ulong bytes) {
  const ulong far = 1ul << 48;
  return steps + far < 2 * far ? start + steps * bytes : far << 8;
}

// The `bytes` from byte `at` of a table, if it has them.
LPK_INLINE global const void* lpk_piece(const lpk_bindings* bound, uint number,
                                        global const void* table, ulong table_bytes, ulong at,
                                        ulong bytes) {
  const bool fails = (bytes > table_bytes) | (at > table_bytes - bytes);
  return lpk_check(bound, number, fails) ? bound->blank : (global const uchar*)table + at;
}

#else

#define LPK_CHECK_PARAMETERS
#define LPK_START_CHECKS()
LPK_INLINE void lpk_end_checks(const lpk_bindings* bound) {}

#endif

// A CPU's reduction folds only what is in segments.
#if LPK_EXCUSES && !(LPK_VECTOR && LPK_REDUCES)

// Says that the launch's items in segments are those from `covered.x` up to `covered.y`.
LPK_INLINE void lpk_cover(const lpk_bindings* bound, uint2 covered) {
  ((lpk_bindings*)bound)->covered = covered.x;
  ((lpk_bindings*)bound)->covered_count = covered.y - covered.x;
}

// An expression for the item at `position` runs between these two.
LPK_INLINE void lpk_enter_item(const lpk_bindings* bound, uint position) {
  ((lpk_bindings*)bound)->excused = position - bound->covered >= bound->covered_count;
}
LPK_INLINE void lpk_leave_item(const lpk_bindings* bound) {
  ((lpk_bindings*)bound)->excused = false;
}

#else

LPK_INLINE void lpk_cover(const lpk_bindings* bound, uint2 covered) {}
LPK_INLINE void lpk_enter_item(const lpk_bindings* bound, uint position) {}
LPK_INLINE void lpk_leave_item(const lpk_bindings* bound) {}

#endif
