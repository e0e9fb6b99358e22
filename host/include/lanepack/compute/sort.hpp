// The sorts, nth_element and is_sorted. All the sorts are stable.
#pragma once

#include <boost/compute/algorithm/is_sorted.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/stable_sort.hpp>
#include <boost/compute/algorithm/stable_sort_by_key.hpp>

#include "lanepack/compute/ranges.hpp"
#include "lanepack/sort.hpp"
#include "lanepack/unique.hpp"

namespace lanepack::compute {
namespace bridge {

/// Empty if `function` reads memory that only Boost.Compute can reach.
template <class T, class Function>
std::optional<expression> comparison(Function function, const char* first, const char* second) {
  return translator::translate(
      function(meta_kernel::make_var<T>(first), meta_kernel::make_var<T>(second)));
}

template <class T, class Compare>
std::optional<ordering> ordering_for(const Compare& compare) {
  if constexpr (std::is_arithmetic_v<T> && std::is_same_v<Compare, less<T>>) {
    return ordering::ascending();
  } else if constexpr (std::is_arithmetic_v<T> && std::is_same_v<Compare, greater<T>>) {
    return ordering::descending();
  } else {
    const auto precedes = comparison<T>(compare, "a", "b");
    return precedes ? std::optional(ordering::comparing(*precedes)) : std::nullopt;
  }
}

/// Sorts the keys, and the values if there are any. Returns false if only Boost.Compute can.
template <class Compare, class Keys, class... Values>
bool try_to_sort(const Compare& compare, command_queue& queue, Keys first, Keys last,
                 Values... values) {
  if constexpr ((is_in_buffer<Keys> && ... && is_in_buffer<Values>)) {
    if (first == last) return true;
    const auto order = ordering_for<item_of<Keys>>(compare);
    if (!order) return false;
    job work(queue);
    if (const auto& precedes = order->detail_settings().comparison) work.protect(*precedes);
    const auto size = last - first;
    const column keys{work.input(first, last), work.output<item_of<Keys>>(first, size)};
    if constexpr (sizeof...(values) == 0) {
      lanepack::sort(work.on(), keys.input, keys.output, *order).wait();
    } else {
      const column moved{work.input(values..., values + size...),
                         work.output<item_of<Values>...>(values..., size)};
      lanepack::sort_by_key(work.on(), keys, moved, *order).wait();
      work.deliver<item_of<Values>...>(moved.output, size, values...);
    }
    work.deliver<item_of<Keys>>(keys.output, size, first);
    return true;
  } else {
    return false;
  }
}

template <class Iterator>
using ascending = less<value_of<Iterator>>;

}  // namespace bridge

template <class Iterator, class Compare>
void sort(Iterator first, Iterator last, Compare compare,
          command_queue& queue = system::default_queue()) {
  if (bridge::try_to_sort(compare, queue, first, last)) return;
  boost::compute::sort(first, last, compare, queue);
  queue.finish();
}

template <class Iterator, class Compare>
void stable_sort(Iterator first, Iterator last, Compare compare,
                 command_queue& queue = system::default_queue()) {
  if (bridge::try_to_sort(compare, queue, first, last)) return;
  boost::compute::stable_sort(first, last, compare, queue);
  queue.finish();
}

template <class KeyIterator, class ValueIterator, class Compare>
void stable_sort_by_key(KeyIterator keys_first, KeyIterator keys_last, ValueIterator values_first,
                        Compare compare, command_queue& queue = system::default_queue()) {
  if (bridge::try_to_sort(compare, queue, keys_first, keys_last, values_first)) return;
  boost::compute::stable_sort_by_key(keys_first, keys_last, values_first, compare, queue);
  queue.finish();
}

template <class KeyIterator, class ValueIterator, class Compare>
void sort_by_key(KeyIterator keys_first, KeyIterator keys_last, ValueIterator values_first,
                 Compare compare, command_queue& queue = system::default_queue()) {
  compute::stable_sort_by_key(keys_first, keys_last, values_first, compare, queue);
}

/// It sorts the whole range.
template <class Iterator, class Compare>
void nth_element(Iterator first, Iterator nth, Iterator last, Compare compare,
                 command_queue& queue = system::default_queue()) {
  if (nth != last) compute::sort(first, last, compare, queue);
}

template <class InputIterator, class Compare>
bool is_sorted(InputIterator first, InputIterator last, Compare compare,
               command_queue& queue = system::default_queue()) {
  using T = bridge::item_of<InputIterator>;
  const auto in_order = bridge::comparison<T>(boost::compute::not2(compare), "b", "a");
  if (!in_order) return boost::compute::is_sorted(first, last, compare, queue);
  // A sorted range is one run of neighbours that are in order.
  bridge::job work(queue);
  return lanepack::unique(work.on(), work.input(first, last), work.temporary<T>(0), in_order)
             .needed() <= 1;
}

template <class Iterator>
void sort(Iterator first, Iterator last, command_queue& queue = system::default_queue()) {
  compute::sort(first, last, bridge::ascending<Iterator>(), queue);
}

template <class Iterator>
void stable_sort(Iterator first, Iterator last, command_queue& queue = system::default_queue()) {
  compute::stable_sort(first, last, bridge::ascending<Iterator>(), queue);
}

template <class KeyIterator, class ValueIterator>
void stable_sort_by_key(KeyIterator keys_first, KeyIterator keys_last, ValueIterator values_first,
                        command_queue& queue = system::default_queue()) {
  compute::stable_sort_by_key(keys_first, keys_last, values_first, bridge::ascending<KeyIterator>(),
                              queue);
}

template <class KeyIterator, class ValueIterator>
void sort_by_key(KeyIterator keys_first, KeyIterator keys_last, ValueIterator values_first,
                 command_queue& queue = system::default_queue()) {
  compute::stable_sort_by_key(keys_first, keys_last, values_first, queue);
}

template <class Iterator>
void nth_element(Iterator first, Iterator nth, Iterator last,
                 command_queue& queue = system::default_queue()) {
  compute::nth_element(first, nth, last, bridge::ascending<Iterator>(), queue);
}

template <class InputIterator>
bool is_sorted(InputIterator first, InputIterator last,
               command_queue& queue = system::default_queue()) {
  return compute::is_sorted(first, last, bridge::ascending<InputIterator>(), queue);
}

}  // namespace lanepack::compute
