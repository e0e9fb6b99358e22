// Keeping a compiler from holding values in registers that are cheaper to work out again.
#pragma once

#include "core/prelude.h"

// `number`, but the compiler no longer knows that it is.
LPK_INLINE uint lpk_forget(uint number) {
#if LPK_PTX_SM || defined(__NV_CL_C_VERSION)
  __asm__ volatile("mov.u32 %0, %0;" : "+r"(number));
#endif
  return number;
}
