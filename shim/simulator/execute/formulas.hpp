// The opcodes whose result takes more than a line to say.
#pragma once

#include "simulator/execute/numbers.hpp"

namespace lanepack::simulator {

/// What some opcodes need to know of their instruction.
struct particulars {
  std::uint8_t source_bits = 32;  // Of the first source.
  std::uint8_t shift_mask = 31;
  std::uint8_t truth_table = 0;
  bool signed_b = false, signed_c = false;
};

struct are_unordered {
  template <class D>
  bool operator()(D a, D b) const {
    return std::isunordered(a, b);
  }
};

// An exact quotient or root is an estimate that `madm` refines, unless the lane takes the early way
// out. Here all lanes take it whose steps could leave the type's range of exponents.
template <class D>
bool is_moderate(D x) {
  constexpr D most = sizeof(D) == 4 ? 0x1p40 : 0x1p400;
  return std::abs(x) < most && std::abs(x) > 1 / most;
}
struct quotient_is_final {
  template <class D>
  bool operator()(D a, D b) const {
    return !is_moderate(a) || !is_moderate(b);
  }
};
struct root_is_final {
  template <class D>
  bool operator()(D a, D) const {
    return a < 0 || !is_moderate(a);
  }
};

template <class U>
U own_bits(U x, particulars p) {
  return x & U(~std::uint64_t{0} >> (64 - p.source_bits));
}

template <class U>
U rotated(U x, unsigned left, particulars p) {
  const unsigned last = p.source_bits - 1;
  x = own_bits(x, p);
  return own_bits<U>(x << (left & last) | x >> (-left & last), p);
}

inline std::uint32_t reversed(std::uint32_t x) {
  std::uint32_t y = 0;
  for (unsigned k = 0; k < 32; ++k) y |= field(x, k, 1) << (31 - k);
  return y;
}

inline std::int32_t bit_field(std::uint32_t x, unsigned first, unsigned count, bool is_signed) {
  count = std::min(count, 32 - first);
  const std::uint32_t sign = is_signed && count ? 1u << (count - 1) : 0;
  return std::int32_t((field(x, first, count) ^ sign) - sign);
}

inline std::int32_t dot_of_bytes(std::uint32_t b, std::uint32_t c, particulars p) {
  std::int32_t sum = 0;
  for (unsigned k = 0; k < 32; k += 8) {
    sum += bit_field(b, k, 8, p.signed_b) * bit_field(c, k, 8, p.signed_c);
  }
  return sum;
}

inline std::uint32_t by_truth_table(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                    unsigned table) {
  std::uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    result |= -field(table, row, 1) & (row & 1 ? a : ~a) & (row & 2 ? b : ~b) & (row & 4 ? c : ~c);
  }
  return result;
}

}  // namespace lanepack::simulator
