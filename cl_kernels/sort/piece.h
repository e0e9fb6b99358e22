// Sorts a piece that fits a tile, with every pass in local memory. As in quick.h, items take their
// slots with atomics, and the order is checked.
//
// What moves in a pass is a word. Where equal keys cannot be told apart, that is the ordinal.
// Otherwise it is a few digits and a place, and the keys and values follow after those passes.
#pragma once

#include "arch/registers.h"
#include "sort/tile.h"

#if LPK_KEYS_ALONE
typedef lpk_ordinal lpk_word;
#else
typedef uint lpk_word;
#endif

typedef struct {
  lpk_tile tile;
  uint rows;           // In which this lane has an item.
  lpk_ordinal lowest;  // Is taken from every ordinal.
  uint digits;         // A bit for each that takes a pass.
  uint bits;           // That the ordinals then have.
} lpk_piece;

// Before a statement that runs for each of this lane's rows, where `held` says that it has an item.
// Rows without one go through the motions, since branches would cost more.
#define LPK_FOR_ROWS(count, row)                                                             \
  LPK_UNROLL for (uint row = 0, rows = lpk_forget(count), held = rows != 0; row < LPK_SHARE; \
                  held = ++row < rows)
#define LPK_FOR_ALL_ROWS(row) LPK_UNROLL for (uint row = 0; row < LPK_SHARE; ++row)

// The word of a row without an item, whose digits no other lane of the subgroup has.
LPK_INLINE lpk_word lpk_idle_word(const lpk_piece* piece) {
  return lp_local_id(piece->tile.sg) * (lpk_word)0x0101010101010101;
}

// Takes the lowest digit out of `digits`, and returns its first bit and its end. The last digit
// borrows from the one before to have four bits: with fewer, lanes would queue for a counter.
LPK_INLINE uint2 lpk_next_digit(const lpk_piece* piece, uint* digits) {
  const uint2 edges = lpk_lowest_bit(*digits) + (uint2)(0, 1);
  *digits &= *digits - 1;
  const uint2 later = lpk_divide_up(piece->bits, LPK_DIGIT_BITS) - edges;
  return min(LPK_DIGIT_BITS * edges, piece->bits - 4 * later);
}

LPK_INLINE LPK_SHARED lpk_word* lpk_staged_words(const lpk_piece* piece) {
  return (LPK_SHARED lpk_word*)&piece->tile.storage->stage;
}

// The whole work-group calls the rest.

// As lpk_forget, which NVIDIA's assembler sees through. It would keep a register for each row.
LPK_INLINE uint lpk_afresh(const lpk_piece* piece, uint number) {
  return lp_shuffle(piece->tile.sg, number, lp_local_id(piece->tile.sg));
}

// Puts the words in order of their bits from `digit.x` up to `digit.y`, and leaves them staged too.
LPK_INLINE void lpk_pass_locally(const lpk_piece* piece, lpk_word* words, uint2 digit) {
  const lpk_tile* tile = &piece->tile;
  const uint mask = lpk_first_bits(digit.y - digit.x);
  uint shift = digit.x;
  LPK_SHARED uint* counters = tile->counters;
  LPK_STRIDED for (uint bin = lp_local_id(tile->sg); bin < LPK_BINS; bin += LPK_LANES) {
    counters[bin] = 0;
  }
  lp_barrier(tile->sg, CLK_LOCAL_MEM_FENCE);  // Its counters are cleared before any is used.
  uint own_rows = lpk_afresh(piece, piece->rows);
  LPK_FOR_ROWS(own_rows, row) atomic_add(counters + ((uint)(words[row] >> shift) & mask), held);
  uint totals[LPK_BINS_EACH];
  lpk_total_bins(tile, totals);
  lpk_deal_slots(tile, totals);

  own_rows = lpk_afresh(piece, piece->rows);
  shift = lpk_afresh(piece, shift);
  uint slots[LPK_SHARE];
  LPK_FOR_ROWS(own_rows, row) {
    slots[row] = atomic_add(counters + ((uint)(words[row] >> shift) & mask), held);
  }
  LPK_SHARED lpk_word* stage = lpk_staged_words(piece);
  const uint own = lpk_forget(tile->own);
  LPK_FOR_ROWS(own_rows, row) stage[held ? slots[row] : own + row * LPK_LANES] = words[row];
  barrier(CLK_LOCAL_MEM_FENCE);  // Every word is in its slot before any is read.
  LPK_FOR_ALL_ROWS(row) words[row] = (stage + own)[row * LPK_LANES];
}

LPK_INLINE bool lpk_words_rise(const lpk_piece* piece, const lpk_word* words) {
  LPK_SHARED const lpk_word* own = lpk_staged_words(piece) + piece->tile.own;
  bool disordered = false;
  LPK_FOR_ROWS(piece->rows, row) {
    const int before = row == 0 && piece->tile.own == 0 ? 0 : row * LPK_LANES - 1;
    disordered |= held & (words[row] < own[before]);
  }
  return lpk_all_in_order(&piece->tile, disordered);
}

#if LPK_KEYS_ALONE

// Returns false if the piece must be sorted the sure way.
LPK_INLINE bool lpk_sort_quickly(const lpk_radix_job* job, const lpk_piece* piece) {
  global const lpk_key* from = piece->tile.from.keys + piece->tile.own;
  const lpk_ordinal flip = job->flip;
  lpk_word words[LPK_SHARE];
  LPK_FOR_ROWS(piece->rows, row) {
    words[row] = held ? lpk_measure_of(&job->launch, from[row * LPK_LANES]) : lpk_idle_word(piece);
  }
  LPK_FOR_ALL_ROWS(row) words[row] = (words[row] ^ flip) - piece->lowest;
  LPK_DONT_UNROLL for (uint digits = piece->digits; digits != 0;) {
    lpk_pass_locally(piece, words, lpk_next_digit(piece, &digits));
  }
  if (!lpk_words_rise(piece, words)) return false;
  global lpk_key* to = piece->tile.to.keys + piece->tile.own;
  LPK_FOR_ROWS(piece->rows, row) {
    const union {
      lpk_measure measure;
      lpk_key item;
    } same = {(words[row] + piece->lowest) ^ flip};
    if (held) to[row * LPK_LANES] = same.item;
  }
  return true;
}

#else

#define LPK_PLACE_BITS (LPK_TILE <= 8192 ? 13 : 24)

// Declares how one column's items, which this lane has loaded, follow the words to the output.
#define LPK_DECLARE_FOLLOW(column, type)                                             \
  LPK_INLINE void lpk_follow_##column(const lpk_piece* piece, const lpk_word* words, \
                                      const type* items) {                           \
    LPK_SHARED type* stage = piece->tile.storage->stage.column;                      \
    global type* to = piece->tile.to.column + piece->tile.own;                       \
    LPK_FOR_ALL_ROWS(row)(stage + piece->tile.own)[row * LPK_LANES] = items[row];    \
    /* They are staged before any is gathered. */                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                                    \
    LPK_FOR_ROWS(piece->rows, row) {                                                 \
      const type item = stage[words[row] % (1u << LPK_PLACE_BITS)];                  \
      if (held) to[row * LPK_LANES] = item;                                          \
    }                                                                                \
  }
LPK_DECLARE_FOLLOW(keys, lpk_key)
LPK_DECLARE_FOLLOW(values, lpk_value)

// Sorts `from` into the output by as many of the lowest `digits` as fit in a word, and takes them
// out. Returns false, with nothing written, if the order is wrong.
LPK_INLINE bool lpk_sort_by_some(const lpk_radix_job* job, const lpk_piece* piece, lpk_columns from,
                                 uint* digits) {
  uint later = *digits;
  uint2 field = lpk_next_digit(piece, &later);
  for (uint rest = later; rest != 0; later = rest) {
    const uint end = lpk_next_digit(piece, &rest).y;
    if (end - field.x + LPK_PLACE_BITS > 32) break;
    field.y = end;
  }
  const uint low = field.x;
  const uint mask = lpk_first_bits(field.y - low);

  const uint own = lpk_forget(piece->tile.own);
  lpk_key keys[LPK_SHARE] = {0};
  LPK_FOR_ROWS(piece->rows, row) if (held) keys[row] = (from.keys + own)[row * LPK_LANES];
  lpk_word words[LPK_SHARE];
  LPK_FOR_ROWS(piece->rows, row) {
    const uint bits = (uint)((LPK_ORDINAL_OF(job, keys[row]) - piece->lowest) >> low) & mask;
    words[row] = ((held ? bits : lpk_idle_word(piece)) << LPK_PLACE_BITS) + own + row * LPK_LANES;
  }
  LPK_DONT_UNROLL while (*digits != later) {
    lpk_pass_locally(piece, words, lpk_next_digit(piece, digits) - low + LPK_PLACE_BITS);
  }

  lpk_value values[LPK_SHARE] = {0};
#if LPK_HAS_VALUES
  LPK_FOR_ROWS(piece->rows, row) if (held) values[row] = (from.values + own)[row * LPK_LANES];
#endif
  if (!lpk_words_rise(piece, words)) return false;
  lpk_follow_keys(piece, words, keys);
#if LPK_HAS_VALUES
  barrier(CLK_LOCAL_MEM_FENCE);  // The keys are gathered before the values take their place.
  lpk_follow_values(piece, words, values);
#endif
  return true;
}

// Returns false if the piece must be sorted the sure way. What is written by then is in a stable
// order, so that may start from it.
LPK_INLINE bool lpk_sort_quickly(const lpk_radix_job* job, const lpk_piece* piece) {
  lpk_columns from = piece->tile.from;
  LPK_DONT_UNROLL for (uint digits = piece->digits; lpk_sort_by_some(job, piece, from, &digits);) {
    if (digits == 0) return true;
    from = piece->tile.to;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);  // All are written before any is read.
  }
  return false;
}

#endif
