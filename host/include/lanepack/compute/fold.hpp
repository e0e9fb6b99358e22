// inclusive_scan, exclusive_scan, reduce and transform_reduce.
#pragma once

#include <cstdint>
#include <cstring>

#include "lanepack/compute/operators.hpp"
#include "lanepack/compute/ranges.hpp"
#include "lanepack/reduce.hpp"
#include "lanepack/scan.hpp"

namespace lanepack::compute {
namespace bridge {

/// Accumulates in `T`. The scan is exclusive if there is an `initial` value.
template <class T, class InputIterator, class OutputIterator, class Function>
OutputIterator scan(InputIterator first, InputIterator last, OutputIterator result,
                    const T* initial, const Function& function, command_queue& queue) {
  job work(queue);
  const span input = work.input(first, last);
  const operation op = operation_on<T>(function, work);
  const span output = work.output<T>(result, input.size());
  if (initial == nullptr) {
    lanepack::inclusive_scan(work.on(), input, output, op).wait();
  } else {
    lanepack::exclusive_scan(work.on(), input, output, value(device_type<T>(), initial), op).wait();
  }
  return work.deliver<T>(output, input.size(), result);
}

template <class T, class OutputIterator>
void reduce_to(OutputIterator result, const span& input, const operation& op, job& work,
               command_queue& queue) {
  const reduction reduced = lanepack::reduce(work.on(), input, device_type<T>(), op);
  T answer;
  std::memcpy(static_cast<void*>(&answer), reduced.get().data(), sizeof answer);
  if constexpr (is_in_buffer<OutputIterator>) {
    if (room_at(result, 1) == 0) throw output_too_small("the output", 1, 0);
    bc::copy(&answer, &answer + 1, result, queue);
  } else if constexpr (bc::is_device_iterator<OutputIterator>::value) {
    const span one = work.temporary<T>(1);
    queue.enqueue_write_buffer(bc::buffer(one.memory()), 0, sizeof answer, &answer);
    work.deliver<T>(one, 1, result);
  } else {
    *result = answer;
  }
}

template <class Iterator, class OutputIterator, class Function>
void reduce_computed(Iterator first, std::uint64_t size, OutputIterator result,
                     const Function& function, command_queue& queue) {
  using sum = accumulation<Iterator, Function>;
  if (size == 0) return;
  job work(queue);
  reduce_to<typename sum::total>(result, work.input_for<typename sum::item>(first, size),
                                 sum::operation_for(function, work), work, queue);
}

}  // namespace bridge

template <class InputIterator, class OutputIterator, class BinaryOperator>
OutputIterator inclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              BinaryOperator binary_op,
                              command_queue& queue = system::default_queue()) {
  using total = bridge::item_of<OutputIterator>;
  return bridge::scan<total>(first, last, result, nullptr, binary_op, queue);
}

template <class InputIterator, class OutputIterator>
OutputIterator inclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              command_queue& queue = system::default_queue()) {
  using total = bridge::item_of<OutputIterator>;
  return compute::inclusive_scan(first, last, result, plus<total>(), queue);
}

template <class InputIterator, class OutputIterator, class T, class BinaryOperator>
OutputIterator exclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              T init, BinaryOperator binary_op,
                              command_queue& queue = system::default_queue()) {
  const auto initial = static_cast<bridge::item_of<OutputIterator>>(init);
  return bridge::scan(first, last, result, &initial, binary_op, queue);
}

template <class InputIterator, class OutputIterator, class T>
OutputIterator exclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              T init, command_queue& queue = system::default_queue()) {
  using total = bridge::item_of<OutputIterator>;
  return compute::exclusive_scan(first, last, result, init, plus<total>(), queue);
}

template <class InputIterator, class OutputIterator>
OutputIterator exclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              command_queue& queue = system::default_queue()) {
  return compute::exclusive_scan(first, last, result, 0, queue);
}

/// Accumulates in the type that `function` returns. An empty range writes nothing.
template <class InputIterator, class OutputIterator, class BinaryFunction>
void reduce(InputIterator first, InputIterator last, OutputIterator result, BinaryFunction function,
            command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  using total = bridge::stored<typename boost::compute::result_of<BinaryFunction(T, T)>::type>;
  if (first == last) return;
  bridge::job work(queue);
  bridge::reduce_to<total>(result, work.input(first, last),
                           bridge::operation_on<total>(function, work), work, queue);
}

template <class InputIterator, class OutputIterator>
void reduce(InputIterator first, InputIterator last, OutputIterator result,
            command_queue& queue = system::default_queue()) {
  compute::reduce(first, last, result, plus<bridge::item_of<InputIterator>>(), queue);
}

/// Accumulates in the type that `reduce_function` returns. An empty range writes nothing.
template <class InputIterator, class OutputIterator, class UnaryTransformFunction,
          class BinaryReduceFunction>
void transform_reduce(InputIterator first, InputIterator last, OutputIterator result,
                      UnaryTransformFunction transform_function,
                      BinaryReduceFunction reduce_function,
                      command_queue& queue = system::default_queue()) {
  bridge::reduce_computed(boost::compute::make_transform_iterator(first, transform_function),
                          bridge::nodes::iterator_range_size(first, last), result, reduce_function,
                          queue);
}

template <class InputIterator1, class InputIterator2, class OutputIterator,
          class BinaryTransformFunction, class BinaryReduceFunction>
void transform_reduce(InputIterator1 first1, InputIterator1 last1, InputIterator2 first2,
                      OutputIterator result, BinaryTransformFunction transform_function,
                      BinaryReduceFunction reduce_function,
                      command_queue& queue = system::default_queue()) {
  const auto pairs = boost::compute::make_zip_iterator(boost::make_tuple(first1, first2));
  bridge::reduce_computed(
      boost::compute::make_transform_iterator(pairs, bridge::nodes::unpack(transform_function)),
      bridge::nodes::iterator_range_size(first1, last1), result, reduce_function, queue);
}

}  // namespace lanepack::compute
