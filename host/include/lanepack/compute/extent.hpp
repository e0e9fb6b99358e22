// Where a span's bytes lie, so that an overlap the core would refuse can be avoided.
#pragma once

#include <boost/compute/buffer.hpp>
#include <cstdint>

#include "lanepack/span.hpp"

namespace lanepack::compute::bridge {

/// Sees through sub-buffers, and buffers that use the host's memory.
struct extent {
  cl_mem root = nullptr;  // Null for the host's memory, where `begin` is an address.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  explicit extent(const span& items) {
    if (items.size() == 0) return;
    const boost::compute::buffer memory(items.memory());
    root = memory.get_info<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT);
    if (root == nullptr) root = items.memory();
    begin = memory.get_info<size_t>(CL_MEM_OFFSET) + items.byte_offset();
    // Intel's CPU runtime (2026.22) gives a buffer over shared virtual memory a parent that cannot
    // be queried, which still tells which buffers share their bytes.
    std::uintptr_t address = 0;
    if ((memory.get_memory_flags() & CL_MEM_USE_HOST_PTR) != 0 &&
        clGetMemObjectInfo(root, CL_MEM_HOST_PTR, sizeof(address), &address, nullptr) ==
            CL_SUCCESS) {
      begin += address;
      root = nullptr;
    }
    end = begin + items.size_bytes();
  }

  bool overlaps(const extent& other) const {
    return root == other.root && begin < other.end && other.begin < end;
  }
};

}  // namespace lanepack::compute::bridge
