// gather.
#pragma once

#include <cstdint>

#include "lanepack/compute/ranges.hpp"
#include "lanepack/take.hpp"

namespace lanepack::compute {

/// Writes `input[k]` for each `k` of the map, which may be negative, and must stay in the
/// input's buffer.
template <class InputIterator, class MapIterator, class OutputIterator>
void gather(MapIterator first, MapIterator last, InputIterator input, OutputIterator result,
            command_queue& queue = system::default_queue()) {
  if constexpr (!std::is_same_v<OutputIterator, discard_iterator>) {
    using written = bridge::item_of<OutputIterator>;
    const std::uint64_t size = bridge::nodes::iterator_range_size(first, last);
    if (size == 0) return;
    bridge::job work(queue);
    // An iterator has no bounds to give `take`, so the map is applied as the items are read.
    const span items =
        work.input_for<written>(boost::compute::make_permutation_iterator(input, first), size);
    const span output = work.output<written>(result, size);
    const span in_order = span::generated(type_of<cl_ulong>(), size, "i");
    take(work.on(), items, in_order, output, {index_mode::clip}).wait();
    work.deliver<written>(output, size, result);
  }
}

}  // namespace lanepack::compute
