// The user's expressions, as the functions that judge.h and store.h declare. They come last
// in a program, so that the user's macros reach no code of ours.
#pragma once

#include "sources"

#if LPK_JUDGE_PREDICATE
LPK_INLINE bool lpk_predicate(const lpk_bindings* lpk_bound, const lpk_key_seen x, const ulong i) {
  LPK_NAME_BINDINGS(predicate);
  return
#include "predicate"
      != 0;
}
#endif

#if LPK_JUDGE_NEIGHBOURS
LPK_INLINE bool lpk_equal(const lpk_bindings* lpk_bound, const lpk_key_seen a,
                          const lpk_key_seen b) {
  LPK_NAME_BINDINGS(equality);
  return
#include "equality"
      != 0;
}
#endif

#if LPK_STORE_TRANSFORM
LPK_INLINE lpk_output_seen lpk_transform(const lpk_bindings* lpk_bound, const lpk_value_seen x) {
  LPK_NAME_BINDINGS(transform);
  return
#include "transform"
      ;
}
#endif
