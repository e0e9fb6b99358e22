// Taking items of 1 or 2 bytes out of the words that they were loaded in.
#pragma once

#include "launch/sources.h"

// Item `k` of a run. Left to itself, NVIDIA's compiler (driver 580) spends several instructions on
// it.
LPK_INLINE lpk_key lpk_item_in(const lpk_key_run* run, uint k) {
#if LPK_PTX_SM
  if (sizeof(lpk_key) < 3 && sizeof(*run) >= 4) {
    const union {
      lpk_key_run run;
      uint words[(sizeof(lpk_key_run) + 3) / 4];
    } loaded = {*run};
    union {
      uint word;
      lpk_key item;
    } taken;
    const uint byte = k * sizeof(lpk_key);
    const uint selector = sizeof(lpk_key) == 1 ? 0x4440 + byte % 4 : 0x4410 + 0x11 * (byte % 4);
    __asm__("prmt.b32 %0, %1, 0, %2;"
            : "=r"(taken.word)
            : "r"(loaded.words[byte / 4]), "r"(selector));
    return taken.item;
  }
#endif
  return run->items[k];
}
