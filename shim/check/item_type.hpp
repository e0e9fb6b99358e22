// The types that operations are checked on. On the host, a scalar of any of them is its bits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "device/description.hpp"

namespace lanepack::detail::checking {

using bits = std::uint64_t;

struct item_type {
  enum { signed_integer, unsigned_integer, floating } kind;
  std::string scalar;
  size_t scalar_bytes;
  size_t length = 1;

  std::string name() const { return length == 1 ? scalar : scalar + std::to_string(length); }
  /// Scalars from one item to the next in memory.
  size_t stride() const { return length == 3 ? 4 : length; }
  size_t bytes() const { return stride() * scalar_bytes; }
  bits all_ones() const { return ~bits{0} >> (64 - 8 * scalar_bytes); }

  double to_real(bits value) const;
  bits from_real(double value) const;
  std::string format(bits value) const;
};

/// Those the device has, `uint` first.
std::vector<item_type> scalar_types(const description& device);

}  // namespace lanepack::detail::checking
