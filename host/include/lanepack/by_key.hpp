// Scans and reductions that start again with each run of equal keys.
//
// `equal` is as in unique.hpp. Totals accumulate in the output's type, as in scan.hpp, and an
// output may be the keys or the values themselves.
#pragma once

#include <optional>

#include "lanepack/operation.hpp"
#include "lanepack/select.hpp"

namespace lanepack {

/// Writes the first key of each run and the total of its values, and counts the runs.
selection reduce_by_key(const call& on, const column& keys, const column& values,
                        const operation& op = operation::plus(),
                        const std::optional<expression>& equal = {});

/// Writes the total of each value's run, up to and including it.
pending inclusive_scan_by_key(const call& on, const span& keys, const column& values,
                              const operation& op = operation::plus(),
                              const std::optional<expression>& equal = {});

/// Writes the total of `initial`, which has the output's type, and the values before each in its
/// run.
pending exclusive_scan_by_key(const call& on, const span& keys, const column& values,
                              const value& initial, const operation& op = operation::plus(),
                              const std::optional<expression>& equal = {});
/// Starts each run from a built-in operator's identity.
pending exclusive_scan_by_key(const call& on, const span& keys, const column& values,
                              const operation& op = operation::plus(),
                              const std::optional<expression>& equal = {});

}  // namespace lanepack
