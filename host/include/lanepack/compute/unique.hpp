// unique and unique_copy.
#pragma once

#include "lanepack/compute/ranges.hpp"
#include "lanepack/unique.hpp"

namespace lanepack::compute {
namespace bridge {

template <class InputIterator, class OutputIterator>
OutputIterator unique_where(InputIterator first, InputIterator last, OutputIterator result,
                            const std::optional<expression>& equal, command_queue& queue) {
  using T = item_of<InputIterator>;
  job work(queue);
  const span input = work.input(first, last);
  const span output = work.output<T>(result, input.size());
  return work.deliver<T>(output, lanepack::unique(work.on(), input, output, equal).count(), result);
}

}  // namespace bridge

template <class InputIterator, class OutputIterator, class BinaryPredicate>
OutputIterator unique_copy(InputIterator first, InputIterator last, OutputIterator result,
                           BinaryPredicate op, command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  return bridge::unique_where(first, last, result, bridge::applied<T>(op, "a", "b"), queue);
}

template <class InputIterator, class OutputIterator>
OutputIterator unique_copy(InputIterator first, InputIterator last, OutputIterator result,
                           command_queue& queue = system::default_queue()) {
  return bridge::unique_where(first, last, result, std::nullopt, queue);
}

template <class Iterator, class BinaryPredicate>
Iterator unique(Iterator first, Iterator last, BinaryPredicate op,
                command_queue& queue = system::default_queue()) {
  return compute::unique_copy(first, last, first, op, queue);
}

template <class Iterator>
Iterator unique(Iterator first, Iterator last, command_queue& queue = system::default_queue()) {
  return compute::unique_copy(first, last, first, queue);
}

}  // namespace lanepack::compute
