// How items arrive. Each role in LPK_SOURCES is `stored` in memory, `generated` from its index, or
// `transformed` from a stored item, and gets:
//   lpk_ROLE_source, lpk_open_ROLE_source                   where a launch's items come from
//   lpk_ROLE_at(source, position)                           one item; position -1 may exist
//   lpk_read_ROLE_run(source, run, position, count, whole)  as lpk_load_ROLE_run in core/types.h
//   lpk_ROLE_is_aligned(source)                             whether runs may be read `whole`
#pragma once

#include "launch/launch.h"

// By kind of source: the function that the host writes, and whether anything is in memory.
#define LPK_SIGNATURE_generated(role, raw) \
  LPK_INLINE lpk_##role##_seen lpk_make_##role(const lpk_bindings* lpk_bound, const ulong i)
#define LPK_SIGNATURE_transformed(role, raw)                                  \
  LPK_INLINE lpk_##role##_seen lpk_make_##role(const lpk_bindings* lpk_bound, \
                                               const lpk_##raw##_seen x, const ulong i)
#define LPK_SIGNATURE_stored(role, raw) struct lpk_##role##_needs_no_expression

#define LPK_LOADS_stored 1
#define LPK_LOADS_generated 0
#define LPK_LOADS_transformed 1

// Whether a role's positions are those of the launch's items.
enum { lpk_key_in_step = 1, lpk_value_in_step = 1, lpk_input_in_step = 1, lpk_offset_in_step = 0 };

// Sets `made` to the item at `position`, from the stored `item`.
#define LPK_MAKE_stored(role, raw, made, item, position) made = item
#define LPK_MAKE_generated(role, raw, made, item, position) \
  LPK_MAKE(role, made, lpk_make_##role(from->bound, from->first + position), position)
#define LPK_MAKE_transformed(role, raw, made, item, position) \
  LPK_MAKE(role, made,                                        \
           lpk_make_##role(from->bound, lpk_decode_##raw(item), from->first + position), position)
#define LPK_MAKE(role, made, call, position)                       \
  if (lpk_##role##_in_step) lpk_enter_item(from->bound, position); \
  made = lpk_encode_##role(call);                                  \
  lpk_leave_item(from->bound)

// The body of lpk_read_ROLE_run.
#define LPK_READ_stored(role, raw, kind) \
  lpk_load_##role##_run(run, from->items + position, count, whole)
#define LPK_READ_generated LPK_READ_transformed
#define LPK_READ_transformed(role, raw, kind)                                                \
  lpk_##raw##_run loaded;                                                                    \
  if (LPK_LOADS_##kind) lpk_load_##raw##_run(&loaded, from->items + position, count, whole); \
  LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {                                            \
    if (whole || k < count) {                                                                \
      LPK_MAKE_##kind(role, raw, run->items[k], loaded.items[k], position + k);              \
    }                                                                                        \
  }

// Declares what the top of this file lists. `raw` is the role of what is in memory.
#define LPK_DECLARE_SOURCE(role, raw, kind)                                                        \
  typedef struct {                                                                                 \
    global const lpk_##raw* items;                                                                 \
    const lpk_bindings* bound;                                                                     \
    ulong first; /* The `i` of position 0. */                                                      \
    ulong loads;                                                                                   \
  } lpk_##role##_source;                                                                           \
  LPK_INLINE void lpk_open_##role##_source(lpk_##role##_source* source, global const uchar* items, \
                                           ulong first, const lpk_bindings* bound) {               \
    source->items = (global const lpk_##raw*)items;                                                \
    source->bound = bound;                                                                         \
    source->first = first;                                                                         \
    source->loads = LPK_LOADS_##kind;                                                              \
  }                                                                                                \
  LPK_SIGNATURE_##kind(role, raw);                                                                 \
  LPK_INLINE lpk_##role lpk_##role##_at(const lpk_##role##_source* from, long position) {          \
    LPK_MAKE_##kind(role, raw, const lpk_##role item, from->items[position], position);            \
    return LPK_BY_WORDS(lpk_##role, item);                                                         \
  }                                                                                                \
  LPK_INLINE bool lpk_##role##_is_aligned(const lpk_##role##_source* from) {                       \
    return !LPK_LOADS_##kind || lpk_##raw##_aligned(from->items);                                  \
  }                                                                                                \
  LPK_INLINE void lpk_read_##role##_run(const lpk_##role##_source* from, lpk_##role##_run* run,    \
                                        size_t position, uint count, bool whole) {                 \
    LPK_READ_##kind(role, raw, kind);                                                              \
  }

LPK_SOURCES(LPK_DECLARE_SOURCE)
