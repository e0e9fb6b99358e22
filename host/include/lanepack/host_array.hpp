// Arrays in host memory, lent to the device.
#pragma once

#include <cstdint>
#include <iterator>
#include <memory>

#include "lanepack/engine.hpp"

namespace lanepack {
namespace detail {
class staging;
}

/// Converts to a `span`. A CPU or an integrated GPU works on the items where they lie, as far as
/// its driver allows; any other device gets a copy.
///
/// The memory outlives this object, and the host does not change it meanwhile. `collect` and the
/// destructor wait for the queue of `on`; wait for calls on other queues yourself.
class host_array {
 public:
  /// Every driver that can share memory takes a written array that starts at a multiple of
  /// `alignment`, and whose bytes are a multiple of `granule`. An input may lie anywhere.
  static constexpr size_t alignment = 4096;
  static constexpr size_t granule = 64;

  /// Items that calls only read. They may be in read-only memory.
  static host_array input(const call& on, const void* items, const type& item, std::uint64_t size);
  /// Room that calls write. What it held before need not reach the device.
  static host_array output(const call& on, void* items, const type& item, std::uint64_t size);
  /// Items that calls read and write.
  static host_array in_place(const call& on, void* items, const type& item, std::uint64_t size);

  /// The same for a `std::vector`, or any other contiguous container.
  template <class Items>
  static host_array input(const call& on, const Items& items) {
    return input(on, std::data(items), item_of(std::data(items)), std::size(items));
  }
  template <class Items>
  static host_array input(const call& on, const Items&& temporary) = delete;
  template <class Items>
  static host_array output(const call& on, Items& items) {
    return output(on, std::data(items), item_of(std::data(items)), std::size(items));
  }
  template <class Items>
  static host_array in_place(const call& on, Items& items) {
    return in_place(on, std::data(items), item_of(std::data(items)), std::size(items));
  }

  host_array(host_array&&) noexcept = default;
  ~host_array();

  const span& items() const noexcept { return items_; }
  operator const span&() const noexcept { return items_; }
  /// Whether the driver took the memory itself. If not, lanepack copies.
  bool is_shared() const noexcept { return shared_; }

  /// Waits, and makes what calls wrote to the first `size` items visible to the host.
  void collect(std::uint64_t size) const;
  void collect() const { collect(items_.size()); }

 private:
  enum class use { input, output, in_place };
  host_array(const call& on, void* items, const type& item, std::uint64_t size, use how);

  template <class T>
  static const type& item_of(const T*) {
    return type_of<T>();
  }

  handle<cl_command_queue> queue_;
  void* written_;  // Null for an input.
  buffer memory_;
  span items_;
  bool shared_ = false;
  std::shared_ptr<detail::staging> staging_;  // Null unless `collect` may need it.
};

/// Memory for a result, not cleared, in whole multiples of `host_array::granule`.
///
/// Linux takes half as long to clear a new page as a kernel takes to fill it. So there, blocks of
/// 1.5 MiB or more are used again, and up to 1 GiB of them is kept, unless the system needs it.
std::shared_ptr<void> host_block(std::uint64_t bytes);
/// Frees the blocks that are kept.
void release_host_blocks();

}  // namespace lanepack
