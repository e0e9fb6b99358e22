// Turning a Fortran-order file into a C-order one.
#pragma once

#include "files/array_file.hpp"

namespace lanepack::cli {

/// Whether the items are stored in another order than C's.
bool needs_reordering(const array_layout& layout);

/// Copies the items to `scratch` in C order, and makes `array` read from there. Memory is bounded
/// and time is linear for every shape.
void reorder(array_file& array, file scratch);

}  // namespace lanepack::cli
