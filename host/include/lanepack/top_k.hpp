// Items at the front of a stable sort, found without sorting. Ties therefore go to the lower index.
//
// Indices are 32- or 64-bit integers, and count from the start of the row. Neither output overlaps
// the input. The result counts the items that are written.
#pragma once

#include <cstdint>

#include "lanepack/engine.hpp"
#include "lanepack/ordering.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

struct top_k_options {
  /// Any but a comparison. The default gives the largest.
  ordering order = ordering::descending();
  /// Otherwise the items are written in the order of their indices.
  bool sorted = true;
  /// If not 0, each row of this many items has its own. A length on the device then counts rows.
  std::uint64_t row = 0;
};

/// Writes the first `k` items and their indices, or all if there are fewer.
selection top_k(const call& on, const span& input, std::uint64_t k, const span& items,
                const span& indices, const top_k_options& options = {});

/// Writes the item that a sort would put at index `k`, and its index in the input. `row` is as
/// above.
selection kth_item(const call& on, const span& input, std::uint64_t k, const span& items,
                   const span& indices, const ordering& order = ordering::ascending(),
                   std::uint64_t row = 0);

}  // namespace lanepack
