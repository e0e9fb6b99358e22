// A tile's state, which it publishes for its successors: first its aggregate, the total of its own
// items, and then its inclusive prefix, the total of all up to its end.
//
// OpenCL orders nothing between work-groups, so a total is split over words that each carry the
// same tag, of epoch and status. A reader that finds different tags has caught a state half
// written.
#pragma once

#include "arch/state_word.h"
#include "fold/prefix.h"

#define LPK_NOT_READY 0
#define LPK_AGGREGATE 1
#define LPK_INCLUSIVE_PREFIX 2
#define LPK_NO_TILE 3  // Never published: a place in a window that was not polled.

#define LPK_PAYLOAD_BITS (8 * sizeof(lpk_state_payload))
#define LPK_STATE_WORDS \
  ((sizeof(lpk_total) + sizeof(lpk_state_payload) - 1) / sizeof(lpk_state_payload))

typedef union {
  lpk_state_payload payloads[LPK_STATE_WORDS];
  uint pairs[(LPK_STATE_WORDS + 1) / 2];
  lpk_total total;
} lpk_split_total;

// Intel's GPU compiler leaves a vector in private memory if it is written in halves of its words.
#define LPK_JOINS_PAIRS (LPK_PAYLOAD_BITS == 16 && __alignof__(lpk_total) >= 4)

LPK_INLINE global lpk_state_word* lpk_state_of(const lpk_launch* launch, uint tile) {
  return (global lpk_state_word*)(launch->states + (size_t)tile * LPK_STATE_BYTES);
}

LPK_INLINE void lpk_publish(const lpk_launch* launch, uint tile, uint status, lpk_total total) {
  if (launch->withheld >> tile % 32 & 1) return;
  lpk_split_total split = {{0}};
  split.total = total;
  const lpk_state_word tag = (lpk_state_word)(launch->epoch << 2 | status) << LPK_PAYLOAD_BITS;
  for (uint k = 0; k < LPK_STATE_WORDS; ++k) {
    lpk_write_state(lpk_state_of(launch, tile) + k, tag | split.payloads[k]);
  }
}

// A tile's first state, after it has loaded all its input. In place, successors then overwrite
// that.
LPK_INLINE void lpk_publish_loaded(const lpk_launch* launch, uint tile, uint status,
                                   lpk_total total) {
  if (launch->in_place) lpk_fence();
  lpk_publish(launch, tile, status, total);
}

// A state's room is whole quads. Each word has its own tag, so a quad need not be read at once.
#define LPK_STATE_QUADS ((LPK_STATE_WORDS * sizeof(lpk_state_word) + 15) / 16)

// Returns the tile's status and, if it is ready, sets `total`.
LPK_INLINE uint lpk_poll(const lpk_launch* launch, uint tile, uint tries, lpk_total* total) {
  global lpk_state_word* const state = lpk_state_of(launch, tile);
  union {
    lpk_state_word words[LPK_STATE_WORDS];
    uint4 quads[LPK_STATE_QUADS];
  } read;
  if (lpk_may_glance(tries)) {
    LPK_UNROLL for (uint k = 0; k < LPK_STATE_QUADS; ++k) {
      read.quads[k] = ((volatile global uint4*)state)[k];
    }
  } else {
    for (uint k = 0; k < LPK_STATE_WORDS; ++k) read.words[k] = lpk_read_state(state + k);
  }
  lpk_split_total split;
  uint any_tag = 0;
  uint every_tag = ~0u;
  for (uint k = 0; k < LPK_STATE_WORDS; ++k) {
    if (!LPK_JOINS_PAIRS) {
      split.payloads[k] = (lpk_state_payload)read.words[k];
    } else if (k % 2 == 1) {
      split.pairs[k / 2] = (ushort)read.words[k - 1] | (uint)read.words[k] << 16;
    }
    any_tag |= (uint)(read.words[k] >> LPK_PAYLOAD_BITS);
    every_tag &= (uint)(read.words[k] >> LPK_PAYLOAD_BITS);
  }
  *total = split.total;
  return any_tag == every_tag && any_tag >> 2 == launch->epoch ? any_tag & 3 : LPK_NOT_READY;
}

// Polls until the tile is ready or patience runs out: its work-group may never be scheduled while
// this one waits. In place there is no recounting, and so no end to patience.
LPK_INLINE uint lpk_await(const lpk_launch* launch, uint tile, lpk_total* total) {
  uint tries = 0;
  uint status = lpk_poll(launch, tile, tries, total);
  const uint cost = launch->in_place ? 0 : 1;
  LPK_DONT_UNROLL for (uint left = launch->patience; status == LPK_NOT_READY && left;
                       left -= cost) {
    lpk_pause();
    status = lpk_poll(launch, tile, ++tries, total);
  }
  return status;
}
