// Values in registers and in memory, which have no alignment and no fixed type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace lanepack::simulator {

template <class T>
T load(const void* from, size_t index = 0) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(from) + index * sizeof value, sizeof value);
  return value;
}

template <class T>
void store(void* to, size_t index, T value) {
  std::memcpy(static_cast<std::byte*>(to) + index * sizeof value, &value, sizeof value);
}

constexpr std::uint32_t low_bits(unsigned count) { return (std::uint64_t{1} << count) - 1; }

constexpr unsigned field(std::uint32_t word, unsigned first, unsigned count) {
  return word >> first & low_bits(count);
}

constexpr size_t round_up(size_t n, size_t step) { return (n + step - 1) / step * step; }

}  // namespace lanepack::simulator
