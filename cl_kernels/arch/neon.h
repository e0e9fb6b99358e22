// arch/vector.h in AArch64's NEON. It calls no function of OpenCL's, since Debian's PoCL 3.1
// inlines none there.
#pragma once

#include "arch/instruction_sets.h"
#include "arch/orders.h"

#if LPK_NEON

typedef signed char lpk_neon_bytes __attribute__((vector_size(16), aligned(1)));
typedef ulong lpk_unaligned_ulong __attribute__((aligned(1)));

// How clang's NEON built-ins name a vector of sixteen unsigned bytes.
#define LPK_UINT8X16 48

// Each lane keeps its own bit, and three pairwise additions gather eight lanes in a byte. A
// narrowing shift leaves four bits a lane, and packing those costs 0.4 instructions more an item.
LPK_INLINE uint lpk_ballot_flags(const char* flags) {
  const lpk_neon_bytes own = (lpk_neon_bytes)(ulong2)(0x8040201008040201ul);
  const lpk_neon_bytes* halves = (const lpk_neon_bytes*)flags;
  lpk_neon_bytes sums =
      __builtin_neon_vpaddq_v(halves[0] & own, halves[LPK_RUN == 32] & own, LPK_UINT8X16);
  LPK_UNROLL for (uint k = 0; k < 2; ++k) sums = __builtin_neon_vpaddq_v(sums, sums, LPK_UINT8X16);
  return as_uint4(sums).x & ((1ul << LPK_RUN) - 1);
}

LPK_INLINE uint lpk_compress_lanes(uint size) {
  return size == 8 ? 4 : size == 1 || size == 2 || size == 4 ? 8 : 0;
}

LPK_INLINE void lpk_compress(local void* to, const void* from, uint mask, uint size) {
  const lpk_neon_bytes* items = from;
  // Where each kept lane starts.
  const lpk_neon_bytes starts = (lpk_neon_bytes)(ulong2)(lpk_orders[mask] * size, 0);
  if (size == 1) {
    const lpk_neon_bytes eight = (lpk_neon_bytes)(ulong2)(*(const lpk_unaligned_ulong*)from, 0);
    *(local lpk_unaligned_ulong*)to =
        as_ulong2(__builtin_neon_vqtbl1q_v(eight, starts, LPK_UINT8X16)).x;
    return;
  }
  LPK_UNROLL for (uchar k = 0; k < (size == 2 ? 1 : 2); ++k) {
    const uchar16 bytes =
        (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + (uchar)(16 * k);
    const lpk_neon_bytes places =
        __builtin_neon_vqtbl1q_v(starts, (lpk_neon_bytes)(bytes / (uchar)size), LPK_UINT8X16) +
        (lpk_neon_bytes)(bytes % (uchar)size);
    ((local lpk_neon_bytes*)to)[k] =
        size == 2 ? __builtin_neon_vqtbl1q_v(items[0], places, LPK_UINT8X16)
                  : __builtin_neon_vqtbl2q_v(items[0], items[1], places, LPK_UINT8X16);
  }
}

LPK_INLINE uint lpk_popcount(uint mask) { return __builtin_popcount(mask); }

LPK_INLINE void lpk_stream_line(global uchar* to, local const uchar* from) {
  LPK_UNROLL for (uint k = 0; k < LPK_CACHE_LINE / 16; ++k) {
    ((global lpk_neon_bytes*)to)[k] = ((local const lpk_neon_bytes*)from)[k];
  }
}

#endif
