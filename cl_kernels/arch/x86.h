// arch/vector.h in AVX2 and AVX-512.
#pragma once

#include "arch/instruction_sets.h"
#include "arch/orders.h"

#if LPK_AVX2

#define LPK_X86_VECTOR(name, element, bytes) \
  typedef element name __attribute__((vector_size(bytes), aligned(1)))
LPK_X86_VECTOR(lpk_bytes16, char, 16);
LPK_X86_VECTOR(lpk_bytes32, char, 32);
LPK_X86_VECTOR(lpk_ints32, int, 32);
LPK_X86_VECTOR(lpk_ints64, int, 64);
LPK_X86_VECTOR(lpk_longs64, long, 64);
typedef ulong lpk_unaligned_ulong __attribute__((aligned(1)));

LPK_INLINE uint lpk_ballot_flags(const char* flags) {
  if (LPK_RUN == 32) return __builtin_ia32_pmovmskb256(*(const lpk_bytes32*)flags);
  return __builtin_ia32_pmovmskb128(*(const lpk_bytes16*)flags) & ((1ul << LPK_RUN) - 1);
}

LPK_INLINE uint lpk_compress_lanes(uint size) {
  if (size == 4) return LPK_AVX512 && LPK_RUN >= 16 ? 16 : 8;
  if (size == 8) return LPK_AVX512 ? 8 : 4;
  return size <= 2 ? 8 : 0;
}

LPK_INLINE void lpk_compress(local void* to, const void* from, uint mask, uint size) {
#if LPK_AVX512
  if (size == 4 && LPK_RUN >= 16) {
    const lpk_ints64 items = *(const lpk_ints64*)from;
    *(local lpk_ints64*)to = __builtin_ia32_compresssi512_mask(items, items, mask);
    return;
  }
  if (size == 8) {
    const lpk_longs64 items = *(const lpk_longs64*)from;
    *(local lpk_longs64*)to = __builtin_ia32_compressdi512_mask(items, items, mask);
    return;
  }
#endif
  // An 8-byte lane is two 4-byte ones, so each of its mask's bits is doubled.
  const uint doubled = (mask & 1) * 3 | (mask & 2) * 6 | (mask & 4) * 12 | (mask & 8) * 24;
  const ulong order = lpk_orders[size == 8 ? doubled : mask];
  if (size >= 4) {
    const int8 lanes = __builtin_convertvector(as_uchar8(order), int8);
    *(local lpk_ints32*)to =
        __builtin_ia32_permvarsi256(*(const lpk_ints32*)from, (lpk_ints32)lanes);
  } else if (size == 2) {
    const ushort8 pairs =
        __builtin_convertvector(as_uchar8(order), ushort8) * (ushort)0x202 + (ushort)0x100;
    *(local lpk_bytes16*)to =
        __builtin_ia32_pshufb128(*(const lpk_bytes16*)from, (lpk_bytes16)pairs);
  } else {
    const ulong2 items = (ulong2)(*(const lpk_unaligned_ulong*)from, 0);
    const lpk_bytes16 moved =
        __builtin_ia32_pshufb128((lpk_bytes16)items, (lpk_bytes16)(ulong2)(order, 0));
    *(local lpk_unaligned_ulong*)to = as_ulong2(moved).x;
  }
}

LPK_INLINE void lpk_stream_line(global uchar* to, local const uchar* from) {
  LPK_UNROLL for (uint k = 0; k < 2; ++k) {
    const lpk_ints32 items = ((local const lpk_ints32*)from)[k];
    __builtin_nontemporal_store(as_int8(items), (global int8*)to + k);
  }
}
LPK_INLINE void lpk_end_streaming(void) { __builtin_ia32_sfence(); }

LPK_INLINE void lpk_prefetch(global const void* line) {
  __builtin_prefetch((const void*)(size_t)line, 0, 2);
}

#endif
