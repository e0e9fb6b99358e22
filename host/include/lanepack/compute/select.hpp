// copy_if, transform_if, remove, remove_if, count and count_if.
#pragma once

#include <cstdint>

#include "lanepack/compute/ranges.hpp"

namespace lanepack::compute {
namespace bridge {

/// Whether `x` equals `wanted`, in every component if it is a vector.
template <class Item, class T>
expression equals(const T& wanted) {
  return expression::verbatim(std::is_arithmetic_v<Item> ? "x == wanted" : "all(x == wanted)")
      .with("wanted", value(device_type<T>(), &wanted));
}

template <class Iterator>
Iterator remove_where(Iterator first, Iterator last, const expression& drop,
                      bc::command_queue& queue) {
  using T = item_of<Iterator>;
  job work(queue);
  const span input = work.input(first, last);
  const span output = work.output<T>(first, input.size());
  const std::uint64_t kept = lanepack::copy_if(work.on(), input, output, !filter(drop)).count();
  return work.deliver<T>(output, kept, first);
}

template <class Iterator>
size_t count_where(Iterator first, Iterator last, const expression& keep,
                   bc::command_queue& queue) {
  job work(queue);
  return lanepack::count_if(work.on(), work.input(first, last), keep).count();
}

}  // namespace bridge

template <class InputIterator, class Predicate>
size_t count_if(InputIterator first, InputIterator last, Predicate predicate,
                command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  return bridge::count_where(first, last, bridge::applied<T>(predicate, "x"), queue);
}

template <class InputIterator, class T>
size_t count(InputIterator first, InputIterator last, const T& value,
             command_queue& queue = system::default_queue()) {
  using item = bridge::item_of<InputIterator>;
  return bridge::count_where(first, last, bridge::equals<item>(value), queue);
}

template <class InputIterator, class OutputIterator, class UnaryFunction, class Predicate>
OutputIterator transform_if(InputIterator first, InputIterator last, OutputIterator result,
                            UnaryFunction function, Predicate predicate,
                            command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  if constexpr (std::is_same_v<OutputIterator, discard_iterator>) {
    return result + compute::count_if(first, last, predicate, queue);
  } else {
    using written = bridge::item_of<OutputIterator>;
    bridge::job work(queue);
    const span input = work.input(first, last);
    const span output = work.output<written>(result, input.size());
    const expression keep = bridge::applied<T>(predicate, "x");
    const selection kept = std::is_same_v<UnaryFunction, identity<T>> && std::is_same_v<written, T>
                               ? lanepack::copy_if(work.on(), input, output, keep)
                               : lanepack::transform_if(work.on(), input, output,
                                                        bridge::applied<T>(function, "x"), keep);
    return work.deliver<written>(output, kept.count(), result);
  }
}

template <class InputIterator, class OutputIterator, class Predicate>
OutputIterator copy_if(InputIterator first, InputIterator last, OutputIterator result,
                       Predicate predicate, command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  return compute::transform_if(first, last, result, identity<T>(), predicate, queue);
}

template <class Iterator, class Predicate>
Iterator remove_if(Iterator first, Iterator last, Predicate predicate,
                   command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<Iterator>;
  return bridge::remove_where(first, last, bridge::applied<T>(predicate, "x"), queue);
}

template <class Iterator, class T>
Iterator remove(Iterator first, Iterator last, const T& value,
                command_queue& queue = system::default_queue()) {
  using item = bridge::item_of<Iterator>;
  return bridge::remove_where(first, last, bridge::equals<item>(value), queue);
}

}  // namespace lanepack::compute
