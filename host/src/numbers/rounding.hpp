// Rounding whole numbers up.
#pragma once

#include <cstdint>

namespace lanepack::detail {

constexpr std::uint64_t divide_up(std::uint64_t items, std::uint64_t each) {
  return (items + each - 1) / each;
}

constexpr std::uint64_t round_up(std::uint64_t items, std::uint64_t multiple) {
  return divide_up(items, multiple) * multiple;
}

}  // namespace lanepack::detail
