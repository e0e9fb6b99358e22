// The start of a widened program. Ballots and spreads take a whole subgroup, and other functions a
// *piece* of 8 or 16 lanes. Words are also packed 32 at once.
//
// A truth is a uchar of 0 or 1, and `lanes` has a bit for each lane that is to take part. A
// parameter without a name chooses the overload.

// clang-format off
#include "runtime/support/support.h"
#include "runtime/wide/types.h"
#include "runtime/wide/turns.h"
#include "runtime/wide/portable.h"
#include "runtime/wide/avx512.h"
#include "runtime/wide/avx2.h"
#include "runtime/wide/other.h"
// clang-format on

#define __lp_likely(holds) __builtin_expect(holds, 1)

// Loading elements is quicker than extracting them, which the compiler would rather do.
#define __lp_keep_in_memory(place) __asm__ volatile("" : : "r"(place) : "memory")

#define __lp_prefetch(place, ahead) __builtin_prefetch((private void*)((ulong)(place) + ahead))

// The compiler moves no access across it.
#define __lp_keep_order() __asm__ volatile("" ::: "memory")
