// Stable partition. Overlaps are as in select.hpp, and the result counts the kept items.
#pragma once

#include "lanepack/engine.hpp"
#include "lanepack/filter.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// Copies the kept items to `kept` and the others to `dropped`, both in order.
selection partition_copy(const call& on, const span& input, const span& kept, const span& dropped,
                         const filter& keep);

/// Writes the kept items and then the others, both in order. `output` holds as many items as
/// `input`. Where the two overlap in any way, the call allocates a copy of the input.
selection stable_partition(const call& on, const span& input, const span& output,
                           const filter& keep);

}  // namespace lanepack
