// reduce_by_key.
#pragma once

#include <cstdint>
#include <utility>

#include "lanepack/by_key.hpp"
#include "lanepack/compute/operators.hpp"
#include "lanepack/compute/ranges.hpp"

namespace lanepack::compute {
namespace bridge {

template <class T, class Other>
constexpr bool is_wider() {
  if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<Other>) {
    return sizeof(Other) > sizeof(T) && (std::is_integral_v<T> || std::is_floating_point_v<Other>);
  } else {
    return false;
  }
}

template <class T, class Other>
using wider = std::conditional_t<is_wider<T, Other>(), Other, T>;

}  // namespace bridge

/// Writes the last key of each run, and the total of its values in the type that `function`
/// returns.
template <class InputKeyIterator, class InputValueIterator, class OutputKeyIterator,
          class OutputValueIterator, class BinaryFunction, class BinaryPredicate>
std::pair<OutputKeyIterator, OutputValueIterator> reduce_by_key(
    InputKeyIterator keys_first, InputKeyIterator keys_last, InputValueIterator values_first,
    OutputKeyIterator keys_result, OutputValueIterator values_result, BinaryFunction function,
    BinaryPredicate predicate, command_queue& queue = system::default_queue()) {
  using key = bridge::item_of<InputKeyIterator>;
  using sum = bridge::accumulation<InputValueIterator, BinaryFunction>;
  using total = typename sum::total;
  constexpr bool by_equality =
      std::is_same_v<BinaryPredicate, equal_to<bridge::value_of<InputKeyIterator>>>;
  // The core writes a run's first key. Where the last may differ, a second pass finds it.
  constexpr bool one_pass = by_equality && std::is_integral_v<key>;

  const std::uint64_t size = bridge::nodes::iterator_range_size(keys_first, keys_last);
  if (size == 0) return {keys_result, values_result};
  bridge::job work(queue);
  const span keys = work.input_for<key>(keys_first, size,
                                        one_pass ? bridge::reading::once : bridge::reading::again);
  const span values = work.input_for<typename sum::item>(values_first, size);
  const operation op = sum::operation_for(function, work);
  std::optional<expression> equal;
  if constexpr (!by_equality)
    work.protect(equal.emplace(bridge::applied<key>(predicate, "a", "b")));

  const std::uint64_t room = bridge::room_at(keys_result, bridge::room_at(values_result, size));
  const span run_keys = work.output<key>(keys_result, room);
  if constexpr (bridge::is_in_buffer<OutputKeyIterator>) {
    work.protect(bridge::place_of(keys_result, room));
  }
  const span totals = work.output<total>(values_result, room);
  const std::uint64_t runs =
      lanepack::reduce_by_key(work.on(), {keys, run_keys}, {values, totals}, op, equal).count();
  if constexpr (!one_pass) {
    lanepack::reduce_by_key(work.on(), {keys, work.temporary<key>(runs)}, {keys, run_keys}, "b",
                            equal)
        .wait();
  }
  return {work.deliver<key>(run_keys, runs, keys_result),
          work.deliver<total>(totals, runs, values_result)};
}

template <class InputKeyIterator, class InputValueIterator, class OutputKeyIterator,
          class OutputValueIterator, class BinaryFunction>
std::pair<OutputKeyIterator, OutputValueIterator> reduce_by_key(
    InputKeyIterator keys_first, InputKeyIterator keys_last, InputValueIterator values_first,
    OutputKeyIterator keys_result, OutputValueIterator values_result, BinaryFunction function,
    command_queue& queue = system::default_queue()) {
  return compute::reduce_by_key(keys_first, keys_last, values_first, keys_result, values_result,
                                function, equal_to<bridge::value_of<InputKeyIterator>>(), queue);
}

/// Adds in the output's type, if that is a wider scalar than the values'.
template <class InputKeyIterator, class InputValueIterator, class OutputKeyIterator,
          class OutputValueIterator>
std::pair<OutputKeyIterator, OutputValueIterator> reduce_by_key(
    InputKeyIterator keys_first, InputKeyIterator keys_last, InputValueIterator values_first,
    OutputKeyIterator keys_result, OutputValueIterator values_result,
    command_queue& queue = system::default_queue()) {
  using total =
      bridge::wider<bridge::value_of<InputValueIterator>, bridge::value_of<OutputValueIterator>>;
  return compute::reduce_by_key(keys_first, keys_last, values_first, keys_result, values_result,
                                plus<total>(), queue);
}

}  // namespace lanepack::compute
