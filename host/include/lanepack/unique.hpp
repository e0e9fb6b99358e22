// Runs of equal neighbours. Overlaps are as in select.hpp, and the result counts the runs.
//
// `equal` is an expression in an item `b` and the one before it, `a`. Without it, scalars and
// vectors are compared with ==, so every NaN is a run of its own.
#pragma once

#include <optional>

#include "lanepack/select.hpp"

namespace lanepack {

/// Copies the first item of each run. `output` may be `input`.
selection unique(const call& on, const span& input, const span& output,
                 const std::optional<expression>& equal = {});

/// Copies the first key of each run of keys, and the value beside it.
selection unique_by_key(const call& on, const column& keys, const column& values,
                        const std::optional<expression>& equal = {});

/// Writes the first item of each run and its length, as a 32- or 64-bit integer.
selection run_length_encode(const call& on, const span& input, const span& items,
                            const span& lengths, const std::optional<expression>& equal = {});

}  // namespace lanepack
