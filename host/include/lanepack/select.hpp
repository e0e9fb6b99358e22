// Stream compaction. Every function returns without waiting, and all but one keep the order.
//
// An output may be the input itself, or start before it in the same memory. Any other overlap of
// what a call writes with what it reads or writes is refused.
#pragma once

#include <vector>

#include "lanepack/engine.hpp"
#include "lanepack/filter.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// Copies the kept items to `output`.
selection copy_if(const call& on, const span& input, const span& output, const filter& keep);

/// The same in any order, which may differ from run to run. A little faster on a GPU.
selection copy_if_unordered(const call& on, const span& input, const span& output,
                            const filter& keep);

/// An array, and where its results go.
struct column {
  span input;
  span output;
};

/// Filters columns of one length and any types by the same flags, stencil or bitmask, which is read
/// once.
selection copy_if(const call& on, const std::vector<column>& columns, const filter& keep);

/// Filters rows of `row` consecutive items by flags, a stencil or a bitmask with one entry a row.
/// The count, and a length on the device, are of rows.
selection copy_rows_if(const call& on, const span& input, const span& output, std::uint64_t row,
                       const filter& keep);

/// Filters a ragged array or a sparse matrix, whose segment `s` is the items from offset `s` up to
/// offset `s + 1`. The new offsets are those of the kept items, from 0. Items in no segment are
/// dropped.
selection segmented_copy_if(const call& on, const column& items, const column& offsets,
                            const filter& keep);

/// Writes `transform`, an expression in `x` and `i`, of each kept item. It sees no dropped one.
selection transform_if(const call& on, const span& input, const span& output,
                       const expression& transform, const filter& keep);

/// Moves the items that `drop` does not match to the front of `items`, and counts them.
selection remove_if(const call& on, const span& items, const filter& drop);

/// Writes the indices of the kept items, as 32- or 64-bit integers.
selection indices_if(const call& on, const span& input, const span& indices, const filter& keep);
/// The same for flags, a stencil or a bitmask, which need no input.
selection indices_if(const call& on, const span& indices, const filter& keep);

/// Counts the kept items, and writes nothing.
selection count_if(const call& on, const span& input, const filter& keep);
/// The same for flags, a stencil or a bitmask, which need no input.
selection count_if(const call& on, const filter& keep);

/// Writes one bit an item, in the order that `filter::bitmask` reads, and counts the set ones.
/// The last byte's spare bits are 0.
selection bitmask_if(const call& on, const span& input, const span& bytes, const filter& keep);

}  // namespace lanepack
