// Numbers in strings of bytes. The GPU and the host are both little-endian.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "lanepack/error.hpp"

namespace lanepack::simulator::binary {

/// Takes bytes from the front. Throws `error` at the end.
class byte_reader {
 public:
  explicit byte_reader(std::string_view bytes) : rest_(bytes) {}

  bool is_empty() const { return rest_.empty(); }

  std::string_view take(size_t count) {
    if (count > rest_.size()) throw error("the program's binary is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <class T = std::uint32_t>
  T number() {
    T value;
    std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  /// From a field of `count` bytes that is padded with zeros.
  std::string text(size_t count) {
    const std::string_view field = take(count);
    return std::string(field.substr(0, field.find('\0')));
  }

 private:
  std::string_view rest_;
};

inline void put_bytes(std::string& target, std::uint64_t at, std::string_view bytes) {
  if (at > target.size() || bytes.size() > target.size() - at)
    throw error("the program's binary has a field outside its data");
  target.replace(at, bytes.size(), bytes);
}

/// Its low `size` bytes.
inline void put_number(std::string& target, std::uint64_t at, size_t size, std::uint64_t value) {
  put_bytes(target, at,
            std::string_view(reinterpret_cast<const char*>(&value), sizeof(value)).substr(0, size));
}

constexpr size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

inline std::uint64_t address_of(const void* memory) {
  return reinterpret_cast<std::uintptr_t>(memory);
}

}  // namespace lanepack::simulator::binary
