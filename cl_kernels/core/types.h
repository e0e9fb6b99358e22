// The types of one program. Each role (key, value, input, output...) gets:
//   lpk_ROLE       an item as it is stored: raw words, so that moving it changes no bit
//   lpk_ROLE_seen  the item as expressions see it, by lpk_decode_ROLE and lpk_encode_ROLE
//   lpk_ROLE_run   LPK_RUN consecutive items, which lpk_load_ROLE_run reads in wide chunks
#pragma once

#include "core/prelude.h"

// Intel's GPU compiler (IGC 1.0.12504) miscompiles a struct with 8- or 16-bit parts that is
// copied whole: as an integer of 24 or 48 bits, or in private memory at addresses that it wrongly
// takes for aligned. LPK_BY_WORDS copies each word by itself, which puts the item in registers, and
// with it whatever it is copied to or from. A loop would be unrolled too late for that.
#if LPK_COPIES_WORDS
#define LPK_COPY_WORD(word, k) ((word*)&to)[k] = ((const word*)from)[k];
#define LPK_DECLARE_BY_WORDS(stored, copies)                \
  LPK_INLINE stored stored##_by_words(const stored* from) { \
    stored to = *from;                                      \
    copies return to;                                       \
  }
#define LPK_BY_WORDS(stored, item) stored##_by_words(&(item))
#else
#define LPK_DECLARE_BY_WORDS(stored, copies)
#define LPK_BY_WORDS(stored, item) item
#endif

// A coding declares `decode` and `encode`, between an item as it is stored and as it is seen.
#define LPK_CODING_plain(stored, seen, decode, encode)                                         \
  typedef char stored##_has_another_size_on_the_host[sizeof(seen) == sizeof(stored) ? 1 : -1]; \
  typedef union {                                                                              \
    stored bits;                                                                               \
    seen item;                                                                                 \
  } stored##_pun;                                                                              \
  LPK_INLINE seen decode(stored bits) {                                                        \
    stored##_pun pun;                                                                          \
    pun.bits = LPK_BY_WORDS(stored, bits);                                                     \
    return pun.item;                                                                           \
  }                                                                                            \
  LPK_INLINE stored encode(seen item) {                                                        \
    stored##_pun pun;                                                                          \
    pun.item = item;                                                                           \
    return LPK_BY_WORDS(stored, pun.bits);                                                     \
  }

// Plain integer and float operations, which compilers for CPUs vectorise; vload_half they do not.
LPK_INLINE float lpk_half_to_float(ushort bits) {
  const uint magnitude = bits & 0x7fffu;
  const uint rebiased = (magnitude << 13) + (magnitude >= 0x7c00u ? 0x70000000u : 0x38000000u);
  const uint widened = magnitude < 0x400u ? as_uint((int)magnitude * 0x1p-24f) : rebiased;
  return as_float(widened | (bits & 0x8000u) << 16);
}

LPK_INLINE ushort lpk_float_to_half(float item) {
  ushort bits;
  vstore_half_rte(item, 0, (private half*)&bits);
  return bits;
}

LPK_INLINE float lpk_bfloat16_to_float(ushort bits) { return as_float((uint)bits << 16); }

LPK_INLINE ushort lpk_float_to_bfloat16(float item) {
  const uint bits = as_uint(item);
  return (item != item ? bits | 0x400000u : bits + 0x7fffu + (bits >> 16 & 1)) >> 16;
}

#define LPK_CODING_16(format, stored, decode, encode)                                     \
  LPK_CODING_plain(stored, ushort, decode##_bits, encode##_bits) LPK_INLINE float decode( \
      stored bits) {                                                                      \
    return lpk_##format##_to_float(decode##_bits(bits));                                  \
  }                                                                                       \
  LPK_INLINE stored encode(float item) { return encode##_bits(lpk_float_to_##format(item)); }
#define LPK_CODING_binary16(stored, seen, decode, encode) \
  LPK_CODING_16(half, stored, decode, encode)
#define LPK_CODING_bfloat16(stored, seen, decode, encode) \
  LPK_CODING_16(bfloat16, stored, decode, encode)

// A CPU loads a vector from any address.
#if LPK_VECTOR
#define LPK_CHUNK_ALIGNMENT __attribute__((aligned(1)))
#else
#define LPK_CHUNK_ALIGNMENT
#endif

// Intel's GPU compiler leaves a run in private memory if it is written both as chunks and as items
// of under 4 bytes. There, such items are taken out of their chunks one by one.
#if !LPK_VECTOR && !LPK_PTX_SM
#define LPK_UNPACKS(item) (LPK_COPIES_WORDS || __alignof__(item) < 4)
#else
#define LPK_UNPACKS(item) false
#endif

// With `whole`, all LPK_RUN items exist and, except on a CPU, lpk_ROLE_aligned(from) holds.
// Otherwise `count` exist.
#define LPK_DECLARE_TYPE(role, words, seen, coding, chunk, copies)                             \
  typedef words lpk_##role;                                                                    \
  typedef seen lpk_##role##_seen;                                                              \
  LPK_DECLARE_BY_WORDS(lpk_##role, copies)                                                     \
  LPK_CODING_##coding(lpk_##role, lpk_##role##_seen, lpk_decode_##role,                        \
                      lpk_encode_##role) typedef chunk lpk_##role##_chunk LPK_CHUNK_ALIGNMENT; \
  typedef union {                                                                              \
    chunk chunks[LPK_RUN * sizeof(lpk_##role) / sizeof(chunk)];                                \
    lpk_##role items[LPK_RUN];                                                                 \
  } lpk_##role##_run;                                                                          \
  LPK_INLINE bool lpk_##role##_aligned(global const lpk_##role* from) {                        \
    return (size_t)from % sizeof(chunk) == 0;                                                  \
  }                                                                                            \
  LPK_INLINE void lpk_load_##role##_run(lpk_##role##_run* run, global const lpk_##role* from,  \
                                        uint count, bool whole) {                              \
    lpk_##role##_run loaded;                                                                   \
    LPK_UNROLL for (uint k = 0; k < sizeof(*run) / sizeof(chunk); ++k) {                       \
      loaded.chunks[k] = whole ? ((global const lpk_##role##_chunk*)from)[k] : (chunk)0;       \
    }                                                                                          \
    if (!LPK_UNPACKS(lpk_##role)) *run = loaded;                                               \
    LPK_UNROLL for (uint k = 0; k < LPK_RUN; ++k) {                                            \
      if (LPK_UNPACKS(lpk_##role)) run->items[k] = LPK_BY_WORDS(lpk_##role, loaded.items[k]);  \
      if (!whole && k < count) run->items[k] = from[k];                                        \
    }                                                                                          \
  }

LPK_TYPES(LPK_DECLARE_TYPE)
