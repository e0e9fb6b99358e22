// inclusive_scan, exclusive_scan and reduce.
#pragma once

#include "lanepack/compute/ranges.hpp"
#include "lanepack/reduce.hpp"
#include "lanepack/scan.hpp"

namespace lanepack::compute {
namespace detail {

template <class T, class... Others>
constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);

template <class T, class Function>
operation operation_on(const Function& function) {
  if constexpr (std::is_arithmetic_v<T> && std::is_same_v<Function, plus<T>>) {
    return operation::plus();
  } else {
    const operation combine(applied<T>(function, "a", "b"));
    const bool commutes = is_one_of<Function, plus<T>, multiplies<T>, min<T>, max<T>, bit_and<T>,
                                    bit_or<T>, bit_xor<T>>;
    return commutes ? combine.commutative() : combine;
  }
}

/// Accumulates in `T`. The scan is exclusive if there is an `initial` value.
template <class T, class InputIterator, class OutputIterator, class Function>
OutputIterator scan(InputIterator first, InputIterator last, OutputIterator result,
                    const T* initial, const Function& function, command_queue& queue) {
  job work(queue);
  const span input = work.input(first, last);
  const span output = work.output<T>(result, input.size());
  const operation op = operation_on<T>(function);
  if (initial == nullptr) {
    lanepack::inclusive_scan(work.on(), input, output, op).wait();
  } else {
    lanepack::exclusive_scan(work.on(), input, output, value(device_type<T>(), initial), op).wait();
  }
  return work.deliver<T>(output, input.size(), result);
}

}  // namespace detail

template <class InputIterator, class OutputIterator, class BinaryOperator>
OutputIterator inclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              BinaryOperator binary_op,
                              command_queue& queue = system::default_queue()) {
  using total = detail::item_of<OutputIterator>;
  return detail::scan<total>(first, last, result, nullptr, binary_op, queue);
}

template <class InputIterator, class OutputIterator>
OutputIterator inclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              command_queue& queue = system::default_queue()) {
  using total = detail::item_of<OutputIterator>;
  return compute::inclusive_scan(first, last, result, plus<total>(), queue);
}

template <class InputIterator, class OutputIterator, class T, class BinaryOperator>
OutputIterator exclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              T init, BinaryOperator binary_op,
                              command_queue& queue = system::default_queue()) {
  const auto initial = static_cast<detail::item_of<OutputIterator>>(init);
  return detail::scan(first, last, result, &initial, binary_op, queue);
}

template <class InputIterator, class OutputIterator, class T>
OutputIterator exclusive_scan(InputIterator first, InputIterator last, OutputIterator result,
                              T init, command_queue& queue = system::default_queue()) {
  using total = detail::item_of<OutputIterator>;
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
  using T = detail::item_of<InputIterator>;
  using total = detail::stored<typename boost::compute::result_of<BinaryFunction(T, T)>::type>;
  if (first == last) return;
  detail::job work(queue);
  const reduction reduced =
      lanepack::reduce(work.on(), work.input(first, last), detail::device_type<total>(),
                       detail::operation_on<total>(function));
  total answer;
  std::memcpy(static_cast<void*>(&answer), reduced.get().data(), sizeof answer);
  if constexpr (is_device_iterator<OutputIterator>::value) {
    boost::compute::copy(&answer, &answer + 1, result, queue);
  } else {
    *result = answer;
  }
}

template <class InputIterator, class OutputIterator>
void reduce(InputIterator first, InputIterator last, OutputIterator result,
            command_queue& queue = system::default_queue()) {
  compute::reduce(first, last, result, plus<detail::item_of<InputIterator>>(), queue);
}

}  // namespace lanepack::compute
