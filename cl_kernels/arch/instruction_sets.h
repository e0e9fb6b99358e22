// Which vector instructions a CPU's compiler offers as built-ins, and how loops are to use them.
#pragma once

#include "core/prelude.h"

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

// PoCL 3.1 names no feature to clang, which before version 16 has NEON's built-ins all the same.
#if defined(__aarch64__) && (defined(__ARM_NEON) || __clang_major__ < 16) && !defined(LPK_NO_NEON)
#define LPK_NEON 1
#else
#define LPK_NEON 0
#endif

#define LPK_CACHE_LINE 64

// Before a loop over a block: takes the widest vectors, and fills them even with a byte for each
// item.
#if LPK_AVX2
#define LPK_WIDE_VECTORS _Pragma("clang loop vectorize_width(32)")
#elif LPK_NEON
#define LPK_WIDE_VECTORS _Pragma("clang loop vectorize_width(16)")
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
