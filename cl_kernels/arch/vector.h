// The vector instructions behind the `vector` family: AVX-512 or AVX2 where the compiler offers
// their built-ins, portable OpenCL C elsewhere.
#pragma once

#include "prelude.h"

#if defined(__AVX2__) && !defined(LPK_NO_AVX2)
#define LPK_AVX2 1
#else
#define LPK_AVX2 0
#endif
#if LPK_AVX2 && defined(__AVX512F__) && !defined(LPK_NO_AVX512)
#define LPK_AVX512 1
#else
#define LPK_AVX512 0
#endif

#define LPK_CACHE_LINE 64

// Before a loop over a block: takes the widest vectors, and fills them even with a byte for each
// item.
#if LPK_AVX2
#define LPK_WIDE_VECTORS _Pragma("clang loop vectorize_width(32)")
#else
#define LPK_WIDE_VECTORS
#endif

// Before a loop over a few dozen words.
#if LPK_AVX2
#define LPK_SHORT_VECTORS _Pragma("clang loop vectorize_width(16) interleave(disable)")
#else
#define LPK_SHORT_VECTORS
#endif

// Before a loop that is too short to gain by vectors, or would need them gathered.
#define LPK_SCALAR _Pragma("clang loop vectorize(disable) interleave(disable)")

#if LPK_AVX2

#define LPK_X86_VECTOR(name, element, bytes) \
  typedef element name __attribute__((vector_size(bytes), aligned(1)))
LPK_X86_VECTOR(lpk_bytes16, char, 16);
LPK_X86_VECTOR(lpk_bytes32, char, 32);
LPK_X86_VECTOR(lpk_ints32, int, 32);
LPK_X86_VECTOR(lpk_ints64, int, 64);
LPK_X86_VECTOR(lpk_longs64, long, 64);
typedef ulong lpk_unaligned_ulong __attribute__((aligned(1)));

// A bit for each of LPK_RUN flags, which are 0 or -1. Sixteen bytes may be read.
LPK_INLINE uint lpk_ballot_flags(const char* flags) {
  if (LPK_RUN == 32) return __builtin_ia32_pmovmskb256(*(const lpk_bytes32*)flags);
  return __builtin_ia32_pmovmskb128(*(const lpk_bytes16*)flags) & ((1ul << LPK_RUN) - 1);
}

// For each mask of eight lanes, the numbers of the set lanes, a byte each.
#define LPK_PUSH(mask, lane, later) \
  ((ulong)(later) << 8 * ((mask) >> lane & 1) | lane * ((mask) >> lane & 1))
#define LPK_PUSH4(m, a, b, c, d, later) \
  LPK_PUSH(m, a, LPK_PUSH(m, b, LPK_PUSH(m, c, LPK_PUSH(m, d, later))))
#define LPK_ORDER(m) LPK_PUSH4(m, 0, 1, 2, 3, LPK_PUSH4(m, 4, 5, 6, 7, 0))
#define LPK_ORDERS4(m) LPK_ORDER(m), LPK_ORDER(m + 1), LPK_ORDER(m + 2), LPK_ORDER(m + 3)
#define LPK_ORDERS16(m) LPK_ORDERS4(m), LPK_ORDERS4(m + 4), LPK_ORDERS4(m + 8), LPK_ORDERS4(m + 12)
#define LPK_ORDERS64(m) \
  LPK_ORDERS16(m), LPK_ORDERS16(m + 16), LPK_ORDERS16(m + 32), LPK_ORDERS16(m + 48)
constant ulong lpk_orders[256] = {LPK_ORDERS64(0), LPK_ORDERS64(64), LPK_ORDERS64(128),
                                  LPK_ORDERS64(192)};

// How many items of `size` bytes lpk_compress takes at once; 0 if it cannot.
LPK_INLINE uint lpk_compress_lanes(uint size) {
  if (size == 4) return LPK_AVX512 && LPK_RUN >= 16 ? 16 : 8;
  if (size == 8) return LPK_AVX512 ? 8 : 4;
  return size <= 2 ? 8 : 0;
}

// Moves the lanes that `mask` has to the front of `to`, and may write a whole vector there.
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

// Writes one cache line, at its alignment, past the caches.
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

#else

LPK_INLINE uint lpk_ballot_flags(const char* flags) {
  uint mask = 0;
  LPK_UNROLL for (uint k = 0; k < LPK_RUN / 8; ++k) {
    // Lane j keeps bit j, and the product adds the eight bytes up in the top one.
    const uchar8 bits = as_uchar8(vload8(k, flags)) & (uchar8)(1, 2, 4, 8, 16, 32, 64, 128);
    mask |= (uint)(as_ulong(bits) * 0x0101010101010101ul >> 56) << 8 * k;
  }
  return mask;
}

LPK_INLINE uint lpk_compress_lanes(uint size) { return 0; }
LPK_INLINE void lpk_compress(local void* to, const void* from, uint mask, uint size) {}

LPK_INLINE void lpk_stream_line(global uchar* to, local const uchar* from) {
  LPK_UNROLL for (uint k = 0; k < LPK_CACHE_LINE / 16; ++k) vstore16(vload16(k, from), k, to);
}
LPK_INLINE void lpk_end_streaming(void) {}
LPK_INLINE void lpk_prefetch(global const void* line) {}

#endif
