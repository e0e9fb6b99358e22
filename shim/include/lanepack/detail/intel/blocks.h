// The block reads and writes of cl_intel_subgroups, for the layer and for the transform.
//
// Whoever includes this defines LP_DETAIL_BLOCK_CALL(name), which spells a function's name, and
// lp_detail_block_start(start, alignment), which gives the subgroup's pointer or corner from a
// lane's. The alignment, in bytes, is the one that the extension demands.

#define LP_DETAIL_BLOCK_LENGTHS(X) X() X(2) X(4) X(8)
#define LP_DETAIL_EACH_WORD(k, v) for (int k = 0; k < (int)sizeof(v) / 4; ++k)
#define LP_DETAIL_WORD(v, k) ((__private uint*)&v)[k]

#define LP_DETAIL_BUFFER_BLOCKS(N)                                                         \
  LP_DETAIL_OVERLOAD uint##N LP_DETAIL_BLOCK_CALL(read##N)(const global uint* block) {     \
    const global uint* words = lp_detail_block_start(block, 4) + lp_detail_lane();         \
    uint##N v;                                                                             \
    LP_DETAIL_EACH_WORD(k, v) LP_DETAIL_WORD(v, k) = words[k * LP_WIDTH];                  \
    return v;                                                                              \
  }                                                                                        \
  LP_DETAIL_OVERLOAD void LP_DETAIL_BLOCK_CALL(write##N)(global uint * block, uint##N v) { \
    global uint* words = lp_detail_block_start(block, 16) + lp_detail_lane();              \
    LP_DETAIL_EACH_WORD(k, v) words[k * LP_WIDTH] = LP_DETAIL_WORD(v, k);                  \
  }
LP_DETAIL_BLOCK_LENGTHS(LP_DETAIL_BUFFER_BLOCKS)

#if defined(__IMAGE_SUPPORT__) && __OPENCL_C_VERSION__ >= 120
#include "lanepack/detail/intel/image_words.h"

// In an image, lanes lie side by side from a byte of a row, and a lane's words one below another.
#define LP_DETAIL_IMAGE_BLOCKS(N)                                                                 \
  LP_DETAIL_OVERLOAD uint##N LP_DETAIL_BLOCK_CALL(read##N)(read_only image2d_t image,             \
                                                           int2 corner) {                         \
    const int2 place = lp_detail_block_start(corner, 1) + (int2)(4 * lp_detail_lane(), 0);        \
    uint##N v;                                                                                    \
    LP_DETAIL_EACH_WORD(k, v)                                                                     \
    LP_DETAIL_WORD(v, k) = lp_detail_read_word(image, place + (int2)(0, k));                      \
    return v;                                                                                     \
  }                                                                                               \
  LP_DETAIL_OVERLOAD void LP_DETAIL_BLOCK_CALL(write##N)(write_only image2d_t image, int2 corner, \
                                                         uint##N v) {                             \
    const int2 place = lp_detail_block_start(corner, 4) + (int2)(4 * lp_detail_lane(), 0);        \
    LP_DETAIL_EACH_WORD(k, v)                                                                     \
    lp_detail_write_word(image, place + (int2)(0, k), LP_DETAIL_WORD(v, k));                      \
  }
LP_DETAIL_BLOCK_LENGTHS(LP_DETAIL_IMAGE_BLOCKS)
#endif
