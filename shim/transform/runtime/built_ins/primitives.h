// What the transform itself understands, and the lists of types.

#include "runtime/frame.h"

#define BUILT_IN __attribute__((overloadable))
#define PURE __attribute__((const))

PURE uint __lp_lane(void);
PURE uint __lp_width(void);
PURE uint __lp_checks(void);
PURE const global lp_cpu_frame* __lp_frame(void);

// Unchecked code is widened, and has these too.
#define WIDENED (__lp_checks() == LP_CPU_NO_CHECKS)
PURE uint __lp_flags(void);
PURE const global lp_cpu_turn* __lp_turn(void);
// The same as __lp_width, __lp_lane and __lp_turn, for a kernel that cannot tell from them where
// subgroups end. A version of it may then be narrower.
PURE uint __lp_unseen_width(void);
PURE uint __lp_unseen_lane(void);
PURE const global lp_cpu_turn* __lp_unseen_turn(void);
// Gives the value, and tells the passes what it reveals.
PURE ulong __lp_reads(uint what, ulong value);
#define OWN(field) (WIDENED ? __lp_turn()->field : __lp_frame()->field)

// Room in the frame for an item from each lane. Every inlined call has its own, and no lane comes
// back to it until all have left the next site.
global void* __lp_posts(uint item_bytes);

// Each of these is a site. Later passes give the first arguments. See checked/meetings.h.
#define SITE 0, 0, 0
ulong __lp_meet(LP_CPU_MEETING, uint who);
void __lp_meet_work_group(LP_CPU_MEETING);
ulong __lp_meet_to_vote(LP_CPU_MEETING, uint who, global uchar* votes);
void __lp_meet_to_move(LP_CPU_MEETING, uint rule, global uint* sources);
ulong __lp_meet_at_block(LP_CPU_MEETING, uint width, ulong start, uint alignment);
#define DECLARE_FOLD(T)                                                                      \
  void __lp_meet_to_fold_##T(LP_CPU_MEETING, uint who, global T* posts, uint op, uint shape, \
                             uint cluster, T identity);
DECLARE_FOLD(long)
DECLARE_FOLD(ulong)
DECLARE_FOLD(float)
DECLARE_FOLD(double)

void __lp_fence(uint flags);

// X(type, the type it is folded in, least, most)
// clang-format off
#define INTEGERS(X)                                               \
  X(char,  long, CHAR_MIN, CHAR_MAX) X(uchar,  ulong, 0, UCHAR_MAX) \
  X(short, long, SHRT_MIN, SHRT_MAX) X(ushort, ulong, 0, USHRT_MAX) \
  X(int,   long, INT_MIN,  INT_MAX)  X(uint,   ulong, 0, UINT_MAX)  \
  X(long,  long, LONG_MIN, LONG_MAX) X(ulong,  ulong, 0, ULONG_MAX)
#define SCALARS(X)                       \
  INTEGERS(X)                            \
  X(half,   float,  -INFINITY, INFINITY) \
  X(float,  float,  -INFINITY, INFINITY) \
  X(double, double, -INFINITY, INFINITY)
// clang-format on
#define LENGTHS(X, T) X(T) X(T##2) X(T##3) X(T##4) X(T##8) X(T##16)

// The sites of widened code take values, and need no posts.
ulong __lp_meet_to_poll(bool vote);
#define DECLARE_TAKE(T) BUILT_IN T __lp_meet_to_take(T v, uint source);
#define DECLARE_WIDE(T, WIDE, LEAST, MOST) \
  LENGTHS(DECLARE_TAKE, T)                 \
  BUILT_IN T __lp_meet_to_combine(T v, uint op, uint shape, uint cluster, T identity);
SCALARS(DECLARE_WIDE)
