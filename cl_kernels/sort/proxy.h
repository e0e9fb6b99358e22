// What stands for an item while a work-group sorts it in local memory: its ordinal, or for the
// user's comparison its key. If that is too large, it is the item's place in its part.
#pragma once

#include "sort/windows.h"

#define LPK_PROXY_IS_PLACE (LPK_COMPARES && !LPK_PROXY_HOLDS_KEY)

// A part, and the copy that it is read from.
typedef struct {
  const lpk_segmented_sort_job* job;
  lpk_columns left;
  lpk_columns right;  // As far before the right run as the left one is long.
  uint left_size;
} lpk_sources;

LPK_INLINE lpk_sources lpk_sources_of(const lpk_segmented_sort_job* job, lpk_columns from,
                                      const lpk_part* part) {
  const lpk_sources made = {job, lpk_columns_from(from, part->left),
                            lpk_columns_from(from, part->right - part->left_size), part->left_size};
  return made;
}

LPK_INLINE lpk_key lpk_key_in(const lpk_sources* from, uint place) {
  const lpk_key item = (place < from->left_size ? from->left.keys : from->right.keys)[place];
  return LPK_BY_WORDS(lpk_key, item);
}

LPK_INLINE lpk_value lpk_value_in(const lpk_sources* from, uint place) {
  const lpk_value item = (place < from->left_size ? from->left.values : from->right.values)[place];
  return LPK_BY_WORDS(lpk_value, item);
}

typedef union {
  lpk_proxy proxy;
  lpk_key key;
} lpk_key_as_proxy;

LPK_INLINE lpk_proxy lpk_proxy_for(const lpk_sources* from, uint place) {
#if LPK_PROXY_IS_PLACE
  return place;
#elif LPK_COMPARES
  lpk_key_as_proxy pun = {(lpk_proxy)0};
  pun.key = lpk_key_in(from, place);
  return pun.proxy;
#else
  return LPK_ORDINAL_OF(from->job, lpk_key_in(from, place));
#endif
}

// Unless LPK_PROXY_HOLDS_KEY, this needs the item's place.
LPK_INLINE lpk_key lpk_key_behind(const lpk_sources* from, lpk_proxy proxy, uint place) {
#if LPK_PROXY_HOLDS_KEY
  const lpk_key_as_proxy pun = {LPK_COMPARES ? proxy : proxy ^ (lpk_proxy)from->job->flip};
  return LPK_BY_WORDS(lpk_key, pun.key);
#else
  return lpk_key_in(from, place);
#endif
}

LPK_INLINE bool lpk_proxy_precedes(const lpk_sources* from, lpk_proxy a, lpk_proxy b) {
#if LPK_PROXY_IS_PLACE
  return lpk_precedes(from->job, lpk_key_in(from, a), lpk_key_in(from, b));
#elif LPK_COMPARES
  return lpk_precedes(from->job, lpk_key_behind(from, a, 0), lpk_key_behind(from, b, 0));
#else
  return a < b;
#endif
}
