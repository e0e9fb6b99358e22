// The word through which work-groups talk: the widest that the target reads and writes at once,
// visibly to all of them. Nothing is ordered around it.
#pragma once

#include "core/prelude.h"

// Completes the work-group's accesses up to its last barrier before any that follow, for the whole
// device. OpenCL C 1.2 cannot promise that, so only `ptx` and `vector` rely on it.
LPK_INLINE void lpk_fence(void) {
#if LPK_PTX_SM
  __asm__ volatile("membar.gl;" : : : "memory");
#else
  mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

// For what fits in 32 bits on every target.
LPK_INLINE uint lpk_read_word(global uint* word) {
#if LPK_PTX_SM >= 70
  uint bits;
  __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(bits) : "l"(word));
  return bits;
#else
  return atomic_or(word, 0);
#endif
}

LPK_INLINE void lpk_write_word(global uint* word, uint bits) {
#if LPK_PTX_SM >= 70
  __asm__ volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(word), "r"(bits));
#else
  atomic_xchg(word, bits);
#endif
}

// Whether a poll after that many `tries` may be a *glance*: a volatile load, which many lanes can
// make at once, where an atomic takes them in turn. It may find an older state, which was true too.
// Some polls must be atomic, since a cache might keep that state for ever.
LPK_INLINE bool lpk_may_glance(uint tries) { return tries % (LPK_GLANCES + 1) < LPK_GLANCES; }

#if LPK_PTX_SM >= 70

typedef ulong lpk_state_word;
typedef uint lpk_state_payload;

LPK_INLINE ulong lpk_read_state(global ulong* word) {
  ulong bits;
  __asm__ volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(bits) : "l"(word));
  return bits;
}
LPK_INLINE void lpk_write_state(global ulong* word, ulong bits) {
  __asm__ volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(word), "l"(bits));
}
LPK_INLINE void lpk_pause(void) {}

#elif defined(__x86_64__) && LPK_VECTOR

typedef ulong lpk_state_word;
typedef uint lpk_state_payload;

LPK_INLINE ulong lpk_read_state(volatile global ulong* word) { return *word; }
LPK_INLINE void lpk_write_state(volatile global ulong* word, ulong bits) { *word = bits; }
LPK_INLINE void lpk_pause(void) { __builtin_ia32_pause(); }

#else

typedef uint lpk_state_word;
typedef ushort lpk_state_payload;

LPK_INLINE uint lpk_read_state(global uint* word) { return lpk_read_word(word); }
LPK_INLINE void lpk_write_state(global uint* word, uint bits) { lpk_write_word(word, bits); }
LPK_INLINE void lpk_pause(void) {}

#endif
