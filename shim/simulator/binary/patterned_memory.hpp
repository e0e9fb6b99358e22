// Memory that nothing has written yet, and that does not pass for zeros.
#pragma once

#include <cstddef>
#include <string>

#include "simulator/execute/launch.hpp"

namespace lanepack::simulator::binary {

constexpr char unwritten_byte = '\xA5';

/// It starts on a page. A large one takes memory only as it is written.
class patterned_memory {
 public:
  /// Throws `std::bad_alloc`.
  explicit patterned_memory(size_t size);
  patterned_memory(const patterned_memory&) = delete;
  patterned_memory& operator=(const patterned_memory&) = delete;
  ~patterned_memory();

  std::byte* data() const { return data_; }
  buffer named(std::string name) const { return {std::move(name), data_, size_}; }

 private:
  std::byte* data_ = nullptr;
  size_t size_;
};

}  // namespace lanepack::simulator::binary
