// A typed range of items in an OpenCL buffer, or of items that are computed as they are read.
#pragma once

#include <cstdint>
#include <memory>

#include "lanepack/handle.hpp"
#include "lanepack/type.hpp"

namespace lanepack {

class expression;
namespace detail {
struct computation;
}

/// Does not own its buffer. The constructors throw if the range does not lie inside it.
class span {
 public:
  /// As many whole items as the buffer holds. A null buffer holds none.
  span(cl_mem memory, const type& item);
  /// `size` items from `byte_offset` on, at any alignment.
  span(cl_mem memory, const type& item, std::uint64_t byte_offset, std::uint64_t size);

  /// An input that takes no memory: item `i` is `item_at`, an expression in `i`.
  static span generated(const type& item, std::uint64_t size, const expression& item_at);
  /// An input whose item `i` is `transform`, an expression in `i` and this span's item `x`.
  [[nodiscard]] span transformed(const type& item, const expression& transform) const;

  /// `size` items from item `offset` on.
  span subspan(std::uint64_t offset, std::uint64_t size) const;
  /// The items from `offset` on.
  span subspan(std::uint64_t offset) const;
  span first(std::uint64_t size) const { return subspan(0, size); }

  /// Null for a generated or transformed span.
  cl_mem memory() const noexcept { return memory_; }
  const type& item_type() const noexcept { return item_; }
  std::uint64_t byte_offset() const noexcept { return byte_offset_; }
  std::uint64_t size() const noexcept { return size_; }
  std::uint64_t size_bytes() const noexcept { return size_ * item_.size(); }

  const detail::computation* detail_computation() const noexcept { return computation_.get(); }

 private:
  cl_mem memory_;
  type item_;
  std::uint64_t byte_offset_ = 0;
  std::uint64_t size_ = 0;
  std::shared_ptr<const detail::computation> computation_;
};

/// All the items of type `T` that the buffer holds.
template <class T>
span span_of(cl_mem memory) {
  return {memory, type_of<T>()};
}

}  // namespace lanepack
