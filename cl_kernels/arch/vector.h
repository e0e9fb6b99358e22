// The vector instructions behind the `vector` family. This file has them in portable OpenCL C, for
// where arch/x86.h and arch/neon.h do not.
#pragma once

#include "arch/neon.h"
#include "arch/x86.h"

#if !LPK_AVX2 && !LPK_NEON

// A bit for each of LPK_RUN flags, which are 0 or -1. Sixteen bytes may be read.
LPK_INLINE uint lpk_ballot_flags(const char* flags) {
  uint mask = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN / 8; ++k) {
    // Lane j keeps bit j, and the product adds the eight bytes up in the top one.
    const uchar8 bits = as_uchar8(vload8(k, flags)) & (uchar8)(1, 2, 4, 8, 16, 32, 64, 128);
    mask |= (uint)(as_ulong(bits) * 0x0101010101010101ul >> 56) << 8 * k;
  }
  return mask;
}

// How many items of `size` bytes lpk_compress takes at once; 0 if it cannot.
LPK_INLINE uint lpk_compress_lanes(uint size) { return 0; }
// Moves the lanes that `mask` has to the front of `to`, and may write a whole vector there.
LPK_INLINE void lpk_compress(local void* to, const void* from, uint mask, uint size) {}

// Writes one cache line, at its alignment, past the caches if it can.
LPK_INLINE void lpk_stream_line(global uchar* to, local const uchar* from) {
  LPK_UNROLL for (uint k = 0; k < LPK_CACHE_LINE / 16; ++k) vstore16(vload16(k, from), k, to);
}

#endif

// The lowest bit that is set, of which there is one. Oclgrind lacks the built-in.
LPK_INLINE uint lpk_first_flag(uint mask) {
#if LPK_AVX2 || LPK_NEON
  return __builtin_ctz(mask);
#else
  return 31 - clz(mask & -mask);
#endif
}

#if !LPK_NEON

LPK_INLINE uint lpk_popcount(uint mask) { return popcount(mask); }

#endif
#if !LPK_AVX2

LPK_INLINE void lpk_end_streaming(void) {}
LPK_INLINE void lpk_prefetch(global const void* line) {}

#endif
