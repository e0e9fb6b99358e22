// Where a span's bytes really are, seen through sub-buffers and host pointers.
#pragma once

#include <cstdint>

#include "lanepack/span.hpp"

namespace lanepack::detail {

enum class access { read, write };

struct region {
  cl_mem root = nullptr;  // Null for host memory, where `begin` is an address.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  bool overlaps(const region& other) const {
    return root == other.root && begin < end && other.begin < other.end && begin < other.end &&
           other.begin < end;
  }
  /// Buffers themselves are aligned for any type, so `begin` decides.
  std::uint64_t alignment() const { return begin; }
};

/// Throws, calling the span `what`, unless kernels of `context` may use it that way.
region locate(const span& items, cl_context context, access use, const char* what);

/// The size of the span's buffer or, if that is a sub-buffer, of its parent.
std::uint64_t allocation_bytes(const span& items);

/// Throws unless the region starts at a multiple of `alignment`.
void require_aligned(const region& located, std::uint64_t alignment, const char* what);

}  // namespace lanepack::detail
