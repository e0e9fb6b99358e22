// Every macro that the host defines for a program, with its meaning and a default. With the
// defaults each .cl file parses alone; host/src/program/settings.cpp writes the real values.
//
// A program is the host's settings, then one .cl file, then the user's expressions. Every header
// includes what it uses. A few settings belong to the .cl file, which defines them at its top:
//   LPK_FOR_A_CPU        it is of the `vector` family, which the defaults then follow
//   LPK_TOTAL_IS_COUNT   its tiles add up counts; see fold/total.h
//   LPK_TOTAL_HAS_HEADS  its tiles add up segments
//   LPK_IN_PIECES        it is sort/pieces.cl
#pragma once

// clang-format off

// The device and the variant. The host defines all of these.
#ifndef LPK_WORK_GROUP
#ifdef LPK_FOR_A_CPU
#define LPK_VECTOR 1                      // The `vector` family: one work-item on each core.
#else
#define LPK_VECTOR 0
#endif
#define LPK_PTX_SM 0                      // The compute capability, on the ptx back end.
#define LPK_UNITS 1                       // Compute units, on the ptx back end.
#define LPK_FP64 0                        // Without it, a double is seen as its bits.
#define LPK_WORK_GROUP (LPK_VECTOR ? 1 : 64)  // Work-items in a work-group.
#define LPK_RUN 8                         // Consecutive items that a lane loads at once.
#define LPK_ROWS 4                        // Runs that a lane takes from a tile.
#define LPK_WINDOW 1                      // Earlier tiles that a work-group polls at a time.
#define LPK_TICKETS 1                     // Tiles are always handed out by ticket.
#define LPK_GLANCES 7                     // Polls by loads for each atomic one; see arch/state_word.h.
#define LPK_TICKET_BYTES 128              // Scratch before the first tile's state.
#define LPK_STATE_BYTES 64                // From one tile's state to the next.
#define LPK_COUNTERS 4096                 // uints of local memory for a work-group to count in.
#define LPK_COPIES_WORDS 0                // Some type is copied word by word; see core/types.h.
#define LPK_USERS_TYPES 0                 // The file "definitions" declares the user's types.
#define LPK_CHECKS 0                      // An expression may fail; see launch/checks.h.

// The types, each as F(role, stored words, type that expressions see, coding, word of a wide load,
// an LPK_COPY_WORD for each word if they must be copied one by one). See core/types.h.
#define LPK_TYPES(F)                     \
  F(key, uint, uint, plain, uint4, )     \
  F(value, uint, uint, plain, uint4, )   \
  F(input, uint, uint, plain, uint4, )   \
  F(output, uint, uint, plain, uint4, )  \
  F(offset, uint, uint, plain, uint4, )  \
  F(proxy, uint, uint, plain, uint4, )   \
  F(measure, uint, uint, plain, uint4, )

// The roles that are inputs, each as F(role, role of what is stored, kind). See launch/sources.h.
#define LPK_SOURCES(F) \
  F(key, key, stored) F(value, value, stored) F(input, input, stored) F(offset, offset, stored)

// The expressions' run-time values and tables, each as VALUE or TABLE(role, type, name).
// LPK_BINDINGS_role has those of one expression. See launch/bindings.h.
#define LPK_BINDINGS(VALUE, TABLE)
#endif

// The switches, each 0 or 1. The host defines only those that are 1.
#define LPK_ALWAYS 1

#ifndef LPK_HUGE_BUFFERS
#define LPK_HUGE_BUFFERS 0  // On Intel's GPUs: a buffer has over 4 GiB, which takes a build option.
#endif

// How items are flagged; see input/flags.h. With neither, by the expression "predicate".
#ifndef LPK_FLAGS_BY_NEIGHBOURS
#define LPK_FLAGS_BY_NEIGHBOURS 0  // By the expression "equality" with the key before.
#endif
#ifndef LPK_FLAGS_BY_BITMASK
#define LPK_FLAGS_BY_BITMASK 0  // By a bit each. The keys are its bytes.
#endif

// How items are folded; see fold/. By default, by the expressions "lift" and "operator".
#ifndef LPK_FINDS_EXTREME
#define LPK_FINDS_EXTREME 0  // To the best item and its index, by the expression "order".
#endif
#ifndef LPK_COMMUTATIVE
#define LPK_COMMUTATIVE 0  // The operator's arguments may be swapped.
#endif
#ifndef LPK_PLAIN_SUM
#define LPK_PLAIN_SUM 0  // Scalars are added just as they are stored.
#endif
#ifndef LPK_FOLDS_DOUBLES
#define LPK_FOLDS_DOUBLES 0  // The totals are doubles.
#endif
#ifndef LPK_MONOTONIC
#define LPK_MONOTONIC 0  // A scan is nested, so that rounding never makes a sum fall.
#endif

// What select packs for a kept item. With none, it only counts.
#ifndef LPK_PACKS_KEY
#define LPK_PACKS_KEY 0
#endif
#ifndef LPK_PACKS_VALUE
#define LPK_PACKS_VALUE 0  // The item of another array.
#endif
#ifndef LPK_PACKS_POSITION
#define LPK_PACKS_POSITION 0
#endif

// What select stores for what it packed. With none, a copy.
#ifndef LPK_STORE_TRANSFORM
#define LPK_STORE_TRANSFORM 0  // The expression "transform".
#endif
#ifndef LPK_STORE_INDEX
#define LPK_STORE_INDEX 0
#endif
#ifndef LPK_STORE_LENGTH
#define LPK_STORE_LENGTH 0  // The distance to the next kept item.
#endif

// The rest of select.
#ifndef LPK_NUMBERS_KEPT
#define LPK_NUMBERS_KEPT 0  // The transform uses `i`, so positions are packed too.
#endif
#ifndef LPK_UNORDERED
#define LPK_UNORDERED 0  // Tiles take their places in the output as they finish.
#endif
#ifndef LPK_WITHIN_OFFSETS
#define LPK_WITHIN_OFFSETS 0  // Items before the first offset, or from the last on, are dropped.
#endif
#ifndef LPK_WRITES_KEYS
#define LPK_WRITES_KEYS 0  // Also in by_key: the kept items' keys go to a second output.
#endif
#ifndef LPK_WRITES_DROPPED
#define LPK_WRITES_DROPPED 0
#endif
#ifndef LPK_WRITES_BITS
#define LPK_WRITES_BITS 0  // A bit for each item.
#endif

// scan
#ifndef LPK_FEEDS_EXPRESSION
#define LPK_FEEDS_EXPRESSION 0  // It writes the expression "result", in the role `written`,
#endif
#ifndef LPK_SCATTERS
#define LPK_SCATTERS 0  // at the expression "position".
#endif

// by_key, segments and sort
#ifndef LPK_REDUCES
#define LPK_REDUCES 0  // A total for each segment, not for each item.
#endif
#ifndef LPK_HAS_OFFSETS
#define LPK_HAS_OFFSETS 0  // Without offsets, segments have one length.
#endif

// take
#ifndef LPK_TAKES_ROWS
#define LPK_TAKES_ROWS 0  // An index stands for more than one item.
#endif
#ifndef LPK_WRAPS
#define LPK_WRAPS 0  // An index out of range is no fault, but wraps around,
#endif
#ifndef LPK_CLIPS
#define LPK_CLIPS 0  // or goes to the nearer end.
#endif

// histogram
#ifndef LPK_HAS_EDGES
#define LPK_HAS_EDGES 0  // Without edges an item is its own bin.
#endif
#ifndef LPK_BINS_FOR_ALL
#define LPK_BINS_FOR_ALL 0  // Every item of the type has a bin.
#endif
#ifndef LPK_BINS_FLOATS
#define LPK_BINS_FLOATS 0  // The items are floats or halves,
#endif
#ifndef LPK_BINS_DOUBLES
#define LPK_BINS_DOUBLES 0  // or doubles,
#endif
#ifndef LPK_BINS_LONGS
#define LPK_BINS_LONGS 0  // or 64-bit integers.
#endif
#ifndef LPK_WEIGHTED
#define LPK_WEIGHTED 0  // Each item adds its weight, in the role `value`, and not 1.
#endif

// How items are ordered; see input/ordinal.h. By default, as the integers that they are.
#ifndef LPK_COMPUTES_MEASURE
#define LPK_COMPUTES_MEASURE 0  // By the expression "measure", in the role of that name.
#endif
#ifndef LPK_LONG_MEASURES
#define LPK_LONG_MEASURES 0  // A measure has 64 bits.
#endif
#ifndef LPK_MEASURES_FLOATS
#define LPK_MEASURES_FLOATS 0  // It is a float of any size,
#endif
#ifndef LPK_MEASURES_BITS
#define LPK_MEASURES_BITS 0  // or only a range of its bits counts.
#endif
#ifndef LPK_RANKS_DESCENDING
#define LPK_RANKS_DESCENDING 0  // A NaN has the least rank; see numbers/rank.h.
#endif
#ifndef LPK_COMPARES
#define LPK_COMPARES 0  // By the expression "comparison", and no measure.
#endif

// sort
#ifndef LPK_HAS_VALUES
#define LPK_HAS_VALUES 0  // A value moves with each key.
#endif
#ifndef LPK_SMALL_ITEMS
#define LPK_SMALL_ITEMS 0  // Neither has more than 8 bytes.
#endif
#ifndef LPK_KEYS_ALONE
#define LPK_KEYS_ALONE 0  // There are no values, and keys of one ordinal have the same bits.
#endif
#ifndef LPK_LOOKS_FIRST
#define LPK_LOOKS_FIRST 0  // sort/atomics.h and sort/sample.h have a say in the plan.
#endif
#ifndef LPK_MERGES
#define LPK_MERGES 0  // It is a merge sort; see sort/windows.h.
#endif
#ifndef LPK_PROXY_HOLDS_KEY
#define LPK_PROXY_HOLDS_KEY 0  // A key can be had back from its proxy; see sort/proxy.h.
#endif
#ifndef LPK_TRIES_ATOMICS
#define LPK_TRIES_ATOMICS 0  // sort/quick.h is tried, as it always is on the ptx back end.
#endif
// clang-format on
