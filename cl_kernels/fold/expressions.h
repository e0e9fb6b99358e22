// The user's expressions, as the functions that extreme.h and operator.h declare. They come last
// in a program, so that the user's macros reach no code of ours.
#pragma once

#include "sources"

#if LPK_FINDS_EXTREME

LPK_INLINE bool lpk_is_better(const lpk_input_seen a, const lpk_input_seen b) {
  return
#include "order"
      ;
}

#else

LPK_INLINE lpk_total lpk_transform(const lpk_bindings* lpk_bound, const lpk_input_seen x,
                                   const ulong i) {
  LPK_NAME_BINDINGS(transform);
  return
#include "transform"
      ;
}

LPK_INLINE lpk_total lpk_operator(const lpk_bindings* lpk_bound, const lpk_total a,
                                  const lpk_total b) {
  LPK_NAME_BINDINGS(operator);
  return
#include "operator"
      ;
}

#endif
