// The start of a checked program, whose lanes run as scalars in a shuffled order.

// clang-format off
#include "runtime/support/support.h"
#include "runtime/checked/findings.h"
#include "runtime/checked/schedule.h"
#include "runtime/checked/meetings.h"
// clang-format on
