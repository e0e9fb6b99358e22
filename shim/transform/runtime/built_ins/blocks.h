// Intel's block reads and writes. As on its GPUs, the lowest lane says where the block is.

#define LP_DETAIL_INLINE static
#include "../../../layer/kernels/image_words.h"

#define EACH_WORD(k, v) for (int k = 0; k < (int)sizeof(v) / 4; ++k)
#define WORD(v, k) ((private uint*)&v)[k]

static global uint* own_word(const global uint* block, uint alignment) {
  return (global uint*)__lp_meet_at_block(SITE, __lp_width(), (ulong)block, alignment) +
         __lp_lane();
}

// In an image, lanes lie side by side from a byte of a row, and a lane's words one below another.
static int2 own_place(int2 corner, uint alignment) {
  return as_int2(__lp_meet_at_block(SITE, __lp_width(), as_ulong(corner), alignment)) +
         (int2)(4 * __lp_lane(), 0);
}

#define BLOCKS(N)                                                                          \
  BUILT_IN uint##N intel_sub_group_block_read##N(const global uint* block) {               \
    const global uint* words = own_word(block, 4);                                         \
    uint##N v;                                                                             \
    EACH_WORD(k, v) WORD(v, k) = words[k * __lp_width()];                                  \
    return v;                                                                              \
  }                                                                                        \
  BUILT_IN void intel_sub_group_block_write##N(global uint* block, uint##N v) {            \
    global uint* words = own_word(block, 16);                                              \
    EACH_WORD(k, v) words[k * __lp_width()] = WORD(v, k);                                  \
  }                                                                                        \
  BUILT_IN uint##N intel_sub_group_block_read##N(read_only image2d_t image, int2 corner) { \
    const int2 place = own_place(corner, 1);                                               \
    uint##N v;                                                                             \
    EACH_WORD(k, v) WORD(v, k) = lp_detail_read_word(image, place + (int2)(0, k));         \
    return v;                                                                              \
  }                                                                                        \
  BUILT_IN void intel_sub_group_block_write##N(write_only image2d_t image, int2 corner,    \
                                               uint##N v) {                                \
    const int2 place = own_place(corner, 4);                                               \
    EACH_WORD(k, v) lp_detail_write_word(image, place + (int2)(0, k), WORD(v, k));         \
  }
BLOCKS()
BLOCKS(2)
BLOCKS(4)
BLOCKS(8)
