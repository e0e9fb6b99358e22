// The built-in functions that the driver must not see, or lacks. They are compiled to bitcode with
// lanepack, linked to each program and inlined. Any other goes to the driver under its own name.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// clang-format off
#include "primitives.h"
#include "work_items.h"
#include "votes.h"
#include "movement.h"
#include "folds.h"
#include "blocks.h"
#include "work_group.h"
#include "atomics.h"
#include "math.h"
#include "fitted.h"
#include "geometry.h"
#include "halves.h"
// clang-format on
