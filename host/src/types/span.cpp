#include "lanepack/span.hpp"

#include "device/api.hpp"

namespace lanepack {
namespace {

std::uint64_t bytes_in(cl_mem memory) {
  if (memory == nullptr) return 0;
  return detail::query<size_t>("clGetMemObjectInfo", clGetMemObjectInfo, memory, CL_MEM_SIZE);
}

}  // namespace

span::span(cl_mem memory, const type& item)
    : memory_(memory), item_(item), size_(bytes_in(memory) / item.size()) {}

span::span(cl_mem memory, const type& item, std::uint64_t byte_offset, std::uint64_t size)
    : memory_(memory), item_(item), byte_offset_(byte_offset), size_(size) {
  const std::uint64_t bytes = bytes_in(memory);
  if (byte_offset > bytes || size > (bytes - byte_offset) / item.size()) {
    throw error("a buffer of " + std::to_string(bytes) + " bytes is too small for " +
                std::to_string(size) + " items of " + item.name() + " from byte " +
                std::to_string(byte_offset) + "; pass a larger buffer, or fewer items");
  }
}

span span::subspan(std::uint64_t offset, std::uint64_t size) const {
  if (offset > size_ || size > size_ - offset) {
    throw error("a span of " + std::to_string(size_) + " items is too small for " +
                std::to_string(size) + " from item " + std::to_string(offset));
  }
  span part = *this;
  part.byte_offset_ += offset * item_.size();
  part.size_ = size;
  return part;
}

span span::subspan(std::uint64_t offset) const {
  return subspan(offset, offset < size_ ? size_ - offset : 0);
}

}  // namespace lanepack
