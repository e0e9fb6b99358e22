// Writing a work-group's items out in whole cache lines.
#pragma once

#include "group/shape.h"

// Sets `output[j]`, for each `j` below `count`, to `item`, an expression in `j`. Each subgroup's
// stores start on a cache line. `j` starts below 0 in the lanes that the first line lacks. The
// variable `output` is used up.
#define LPK_WRITE_LINES(output, count, j, item)                                             \
  do {                                                                                      \
    int j = get_local_id(0) -                                                               \
            (uint)((size_t)(output) % LPK_LINE_BYTES) / sizeof(*(output)) % LPK_WORK_GROUP; \
    if ((uint)j < (count)) (output)[(uint)j] = (item);                                      \
    j += LPK_WORK_GROUP;                                                                    \
    LPK_STRIDED for ((output) += j; j < (int)(count);                                       \
                     j += LPK_WORK_GROUP, (output) += LPK_WORK_GROUP) {                     \
      *(output) = (item);                                                                   \
    }                                                                                       \
  } while (0)
