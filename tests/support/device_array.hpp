// Items on the device between two fences of known bytes, compared bit for bit.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "lanepack/lanepack.hpp"

namespace lanepack::test {

/// The part of `device_array` that does not depend on the type.
class fenced_bytes {
 public:
  /// Holds `capacity` items, of which `contents` gives the first `size`, `skew` bytes past
  /// alignment.
  fenced_bytes(const engine& owner, const type& item, const void* contents, size_t size,
               size_t capacity, size_t skew);

  operator const span&() const { return items_; }
  const span& items() const { return items_; }

 protected:
  /// The first `size` items are `wanted`, and every other byte is as it was at the start.
  testing::AssertionResult holds(const void* wanted, size_t size) const;

 private:
  engine owner_;
  std::vector<unsigned char> initial_;
  buffer memory_;
  span items_;
};

template <class T>
class device_array : public fenced_bytes {
 public:
  device_array(const engine& owner, const std::vector<T>& contents, size_t capacity,
               size_t skew = 0)
      : fenced_bytes(owner, type_of<T>(), contents.data(), contents.size(), capacity, skew) {}
  device_array(const engine& owner, const std::vector<T>& contents)
      : device_array(owner, contents, contents.size()) {}

  testing::AssertionResult holds(const std::vector<T>& wanted) const {
    return fenced_bytes::holds(wanted.data(), wanted.size());
  }
};

/// 0, 1, 2...
inline std::vector<int> iota(size_t size) {
  std::vector<int> items(size);
  for (size_t k = 0; k < size; ++k) items[k] = static_cast<int>(k);
  return items;
}

/// The odd ones among iota(size).
inline std::vector<int> odd_below(size_t size) {
  std::vector<int> items = iota(size / 2);
  for (int& item : items) item = 2 * item + 1;
  return items;
}

}  // namespace lanepack::test
