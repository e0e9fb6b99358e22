// Run-length decoding, as NumPy's repeat.
#pragma once

#include "lanepack/engine.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// Writes `counts[k]` copies of each `input[k]`, in order, and counts all the copies. Counts are
/// integers of any type; if one is negative, waiting throws `invalid_data`. `output` overlaps
/// neither array.
selection repeat(const call& on, const span& input, const span& counts, const span& output);

}  // namespace lanepack
