// Boost.Compute's iterators as spans. Inputs are read where they are or computed as they are read.
// An output goes through a temporary unless the core can write it where it is.
#pragma once

#include <algorithm>
#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/gather.hpp>
#include <boost/compute/detail/iterator_range_size.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>
#include <boost/compute/iterator/discard_iterator.hpp>
#include <boost/compute/system.hpp>
#include <cstdint>
#include <iterator>

#include "lanepack/compute/engines.hpp"
#include "lanepack/compute/extent.hpp"
#include "lanepack/compute/translator.hpp"
#include "lanepack/select.hpp"

namespace lanepack::compute::bridge {

/// OpenCL C cannot store a bool.
template <class T>
using stored = std::conditional_t<std::is_same_v<std::decay_t<T>, bool>, cl_uchar, std::decay_t<T>>;

template <class Iterator>
using value_of = typename std::iterator_traits<Iterator>::value_type;

template <class Iterator>
using item_of = stored<value_of<Iterator>>;

template <class Iterator>
constexpr bool is_in_buffer = false;
template <class T>
inline constexpr bool is_in_buffer<bc::buffer_iterator<T>> = true;

template <class Iterator>
constexpr bool transforms_buffer = false;
template <class T, class Function>
inline constexpr bool transforms_buffer<bc::transform_iterator<bc::buffer_iterator<T>, Function>> =
    true;

/// Up to `size` items from `first` on, as far as its buffer goes.
template <class T>
span place_of(const bc::buffer_iterator<T>& first, std::uint64_t size) {
  const span rest = span(first.get_buffer().get(), device_type<T>()).subspan(first.get_index());
  return rest.first(std::min(size, rest.size()));
}

/// How many of `size` items fit at `result`, as far as it can tell.
template <class Iterator>
std::uint64_t room_at(const Iterator& result, std::uint64_t size) {
  if constexpr (is_in_buffer<Iterator>) {
    return place_of(result, size).size();
  } else {
    return size;
  }
}

/// An input that is read once may be written over from behind.
enum class reading { once, again };

/// One call of an algorithm: where it runs, what it reads, and the temporaries that it holds.
/// Ask for its inputs before its outputs.
class job {
 public:
  explicit job(bc::command_queue& queue) : queue_(queue), engine_(engine_for(queue)) {}

  call on() const { return {engine_, queue_.get()}; }

  template <class T>
  span temporary(std::uint64_t size) {
    return {temporaries_.emplace_back(engine_.allocate(size * sizeof(T))), device_type<T>()};
  }

  template <class Iterator>
  span input(const Iterator& first, const Iterator& last) {
    return input_for<item_of<Iterator>>(first, std::distance(first, last));
  }

  /// `size` items that are wanted as `T`. Computed ones are made in that type, so that nothing
  /// narrows them on the way. Those of a buffer keep their own.
  template <class T, class Iterator>
  span input_for(const Iterator& first, std::uint64_t size, reading how = reading::once) {
    static_assert(bc::is_device_iterator<Iterator>::value, "the input must be on the device");
    if constexpr (is_in_buffer<Iterator>) {
      using item = item_of<Iterator>;
      span items(first.get_buffer().get(), device_type<item>(), first.get_index() * sizeof(item),
                 size);
      in_use_.push_back({items, how});
      return items;
    } else {
      if (size == 0) return temporary<T>(0);
      const auto item = first[meta_kernel::make_var<cl_ulong>("i")];
      if constexpr (transforms_buffer<Iterator>) {
        using raw = item_of<typename Iterator::base_type>;
        const expression transform = applied<raw>(item.m_transform_expr, "x");
        protect(transform);
        return input_for<raw>(first.base(), size, how).transformed(device_type<T>(), transform);
      } else if (const auto item_at = translator::translate(item)) {
        protect(*item_at);
        return span::generated(device_type<T>(), size, *item_at);
      } else {
        span items = temporary<T>(size);
        assign(first, size, bc::buffer_iterator<T>(bc::buffer(items.memory()), 0));
        return items;
      }
    }
  }

  /// Keeps later outputs off `items`, or off the tables of `source`, until they are delivered.
  void protect(const span& items) { in_use_.push_back({items, reading::again}); }
  void protect(const expression& source) {
    for (const expression::binding& each : source.bindings()) {
      if (const auto* table = std::get_if<span>(&each.bound)) protect(*table);
    }
  }

  /// Room for up to `size` items of `T` that are bound for `result`.
  template <class T, class Iterator>
  span output(const Iterator& result, std::uint64_t size) {
    if constexpr (std::is_same_v<Iterator, bc::buffer_iterator<T>>) {
      span place = place_of(result, size);
      if (may_write(place)) return place;
    }
    return temporary<T>(room_at(result, size));
  }

  /// Completes an `output` that holds `count` items, and returns their end.
  template <class T, class Iterator>
  Iterator deliver(const span& written, std::uint64_t count, Iterator result) {
    const auto distance = static_cast<std::ptrdiff_t>(count);
    const bc::buffer memory(written.memory());
    const bc::buffer_iterator<T> first(memory, 0);
    if constexpr (!bc::is_device_iterator<Iterator>::value) {
      return bc::copy(first, first + distance, result, queue_);
    } else {
      if constexpr (std::is_same_v<Iterator, bc::buffer_iterator<T>>) {
        if (count != 0 && memory != result.get_buffer()) {
          bc::copy(first, first + distance, result, queue_);
          queue_.finish();
        }
      } else if constexpr (!std::is_same_v<Iterator, bc::discard_iterator>) {
        assign(first, count, result);
      }
      return result + distance;
    }
  }

 private:
  struct use {
    span items;
    reading how;
  };

  /// The core's rule: in place, an output starts no later than its input and has no larger items.
  bool may_write(const span& output) const {
    const extent written(output);
    return std::all_of(in_use_.begin(), in_use_.end(), [&](const use& each) {
      const extent read(each.items);
      return !written.overlaps(read) ||
             (each.how == reading::once && written.begin <= read.begin &&
              output.item_type().size() <= each.items.item_type().size());
    });
  }

  /// On a CPU, Boost.Compute 1.74's `copy` divides the count in float, and past 2^24 items can miss
  /// the last.
  template <class From, class To>
  void assign(const From& first, std::uint64_t count, const To& result) {
    if (count == 0) return;
    const bc::counting_iterator<cl_ulong> index(0);
    bc::gather(index, index + static_cast<std::ptrdiff_t>(count), first, result, queue_);
    queue_.finish();
  }

  bc::command_queue& queue_;
  engine engine_;
  std::vector<use> in_use_;
  std::vector<buffer> temporaries_;
};

}  // namespace lanepack::compute::bridge
