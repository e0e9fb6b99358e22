// partition, stable_partition and partition_copy.
#pragma once

#include <cstdint>
#include <utility>

#include "lanepack/compute/select.hpp"
#include "lanepack/partition.hpp"

namespace lanepack::compute {
namespace bridge {

/// An iterator does not say where its range ends, but it must end where `other` begins.
inline span stop_before(const span& output, const span& other) {
  const bool follows =
      output.memory() == other.memory() && other.byte_offset() > output.byte_offset();
  if (!follows) return output;
  const std::uint64_t room =
      (other.byte_offset() - output.byte_offset()) / output.item_type().size();
  return output.first(std::min(room, output.size()));
}

}  // namespace bridge

template <class Iterator, class UnaryPredicate>
Iterator stable_partition(Iterator first, Iterator last, UnaryPredicate predicate,
                          command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<Iterator>;
  bridge::job work(queue);
  const span input = work.input(first, last);
  const span output = work.output<T>(first, input.size());
  const expression keep = bridge::applied<T>(predicate, "x");
  const std::uint64_t kept = lanepack::stable_partition(work.on(), input, output, keep).count();
  work.deliver<T>(output, input.size(), first);
  return std::next(first, kept);
}

template <class Iterator, class UnaryPredicate>
Iterator partition(Iterator first, Iterator last, UnaryPredicate predicate,
                   command_queue& queue = system::default_queue()) {
  return compute::stable_partition(first, last, predicate, queue);
}

template <class InputIterator, class OutputIterator1, class OutputIterator2, class UnaryPredicate>
std::pair<OutputIterator1, OutputIterator2> partition_copy(
    InputIterator first, InputIterator last, OutputIterator1 first_true,
    OutputIterator2 first_false, UnaryPredicate predicate,
    command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  bridge::job work(queue);
  const span input = work.input(first, last);
  const span kept = work.output<T>(first_true, input.size());
  const span dropped = work.output<T>(first_false, input.size());
  // The two start at one place only if one of them is to stay empty.
  if (kept.memory() == dropped.memory() && kept.byte_offset() == dropped.byte_offset()) {
    return {compute::copy_if(first, last, first_true, predicate, queue),
            compute::copy_if(first, last, first_false, not1(predicate), queue)};
  }
  const std::uint64_t count =
      lanepack::partition_copy(work.on(), input, bridge::stop_before(kept, dropped),
                               bridge::stop_before(dropped, kept),
                               bridge::applied<T>(predicate, "x"))
          .count();
  return {work.deliver<T>(kept, count, first_true),
          work.deliver<T>(dropped, input.size() - count, first_false)};
}

}  // namespace lanepack::compute
