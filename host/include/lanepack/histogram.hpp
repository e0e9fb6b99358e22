// Counting scalar items in bins, as NumPy's histogram and bincount.
//
// `counts` has an item for each bin, and is overwritten. Its type is a 32- or 64-bit integer. With
// `weights`, a scalar for each item, it may also be float or double, and gets their sums, which
// have the same bits from run to run on one device and variant.
#pragma once

#include <optional>
#include <vector>

#include "lanepack/engine.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// Bin `b` has the items from `edges[b]` up to `edges[b + 1]`; the last also has those on its upper
/// edge. Other items, and NaNs, are left out. Items are compared with the edges exactly.
pending histogram(const call& on, const span& input, const std::vector<double>& edges,
                  const span& counts, const std::optional<span>& weights = {});

/// The same with even edges from `low` to `high`. As in NumPy 2, they are rounded to the items'
/// type if that is a floating-point one.
pending histogram(const call& on, const span& input, double low, double high, const span& counts,
                  const std::optional<span>& weights = {});

/// Bin `b` has the integers equal to `b`. If one has no bin, waiting throws `invalid_data`.
pending bincount(const call& on, const span& input, const span& counts,
                 const std::optional<span>& weights = {});

}  // namespace lanepack
