// Stable sorts. An output is either its own input, or overlaps nothing that the call reads.
#pragma once

#include "lanepack/ordering.hpp"
#include "lanepack/segments.hpp"
#include "lanepack/select.hpp"

namespace lanepack {

/// Writes the items in order. Equal ones keep the order that they came in.
pending sort(const call& on, const span& input, const span& output,
             const ordering& order = ordering::ascending());

/// Moves a value of any type with each key.
pending sort_by_key(const call& on, const column& keys, const column& values,
                    const ordering& order = ordering::ascending());

/// Writes the indices of the items in their sorted order, as 32- or 64-bit integers.
pending argsort(const call& on, const span& input, const span& indices,
                const ordering& order = ordering::ascending());

/// Sorts each segment, which is given by offsets or by a length. Items in none are copied.
pending segmented_sort(const call& on, const span& input, const segments& parts, const span& output,
                       const ordering& order = ordering::ascending());
/// The same, moving a value with each key.
pending segmented_sort_by_key(const call& on, const column& keys, const column& values,
                              const segments& parts, const ordering& order = ordering::ascending());

/// Writes the distinct scalars in ascending order, and how many there are of each as 32- or 64-bit
/// integers, as NumPy's `unique`: all NaNs count as one. `items` has room for the whole input,
/// which is sorted there.
selection sorted_unique(const call& on, const span& input, const span& items, const span& counts);

}  // namespace lanepack
