// The steps of an arithmetic instruction. Each takes all its lanes at once, packed side by side, in
// a loop that the host's compiler vectorises. `D` is the domain: the type that it computes in.
#pragma once

#include "simulator/execute/numbers.hpp"

namespace lanepack::simulator {

using lanes_in = const std::byte*;
using lanes_out = std::byte* __restrict;

/// Each returns where its result is, which is `from` if there was nothing to do.
using lane_reader = lanes_in (*)(lanes_in from, region shape, lanes_out to, unsigned lanes);
using lane_converter = lanes_in (*)(lanes_in from, lanes_out to, unsigned lanes);
using lane_modifier = void (*)(const operand& o, lanes_in from, std::byte* to, unsigned lanes);
/// Returns a bit for each lane.
using lane_test = std::uint32_t (*)(lanes_in a, lanes_in b, unsigned lanes);
using lane_chooser = void (*)(std::uint32_t bits, lanes_in yes, lanes_in no, lanes_out to,
                              unsigned lanes);
using lane_writer = void (*)(std::uint32_t bits, lanes_in from, std::byte* to, unsigned stride,
                             unsigned lanes);

inline constexpr auto lane_bits = [] {
  std::array<std::uint32_t, most_lanes> bits{};
  for (unsigned c = 0; c < most_lanes; ++c) bits[c] = 1u << c;
  return bits;
}();

template <class T, class U>
constexpr bool same_bits = std::is_same_v<T, U> ||
                           (is_integer<T> && is_integer<U> && sizeof(T) == sizeof(U));

template <class To, bool Saturate, class From>
lanes_in convert_lanes(lanes_in from, lanes_out to, unsigned lanes) {
  if (same_bits<To, From> && !Saturate) return from;
  for (unsigned c = 0; c < lanes; ++c) store(to, c, convert<To, Saturate>(load<From>(from, c)));
  return to;
}

template <class D, class From>
lanes_in read_lanes(lanes_in from, region shape, lanes_out to, unsigned lanes) {
  if (shape.width > 1) {
    for (unsigned c = 0; c < lanes; ++c) {
      store(to, c, convert<D, false>(load<From>(from, shape.element(c))));
    }
  } else if (shape.vertical == 1) {
    return convert_lanes<D, false, From>(from, to, lanes);
  } else if (shape.vertical == 0) {
    const D value = convert<D, false>(load<From>(from));
    for (unsigned c = 0; c < lanes; ++c) store(to, c, value);
  } else {
    for (size_t c = 0; c < lanes; ++c) {
      store(to, c, convert<D, false>(load<From>(from, c * shape.vertical)));
    }
  }
  return to;
}

template <class D>
void modify_lanes(const operand& o, lanes_in from, std::byte* to, unsigned lanes) {
  const bool absolute = o.absolute && !is_unsigned(o.of), negate = o.negate, invert = o.invert;
  for (unsigned c = 0; c < lanes; ++c) {
    const D x = load<D>(from, c);
    if constexpr (is_integer<D>) {
      const auto bits = wrapping<D>(x);
      store(to, c, invert ? ~bits : (absolute && x < D{0}) != negate ? -bits : bits);
    } else {
      const D size = absolute ? std::abs(x) : x;
      store(to, c, negate ? -size : size);
    }
  }
}

template <class D, class Holds>
std::uint32_t test_lanes(lanes_in a, lanes_in b, unsigned lanes) {
  std::uint32_t bits = 0;
  for (unsigned c = 0; c < lanes; ++c) {
    bits |= -std::uint32_t(Holds()(load<D>(a, c), load<D>(b, c))) & lane_bits[c];
  }
  return bits;
}

template <class T>
void choose_lanes(std::uint32_t bits, lanes_in yes, lanes_in no, lanes_out to, unsigned lanes) {
  for (unsigned c = 0; c < lanes; ++c) {
    const T a = load<T>(yes, c), b = load<T>(no, c);
    store(to, c, bits & lane_bits[c] ? a : b);
  }
}

/// `from` and `to` do not overlap.
template <class T>
void write_lanes(std::uint32_t bits, lanes_in from, lanes_out to, unsigned stride, unsigned lanes) {
  if (stride != 1 || lanes == 1) {
    for (; bits; bits &= bits - 1) {
      const size_t c = __builtin_ctz(bits);
      store(to, c * stride, load<T>(from, c));
    }
  } else if (bits == low_bits(lanes)) {
    std::memcpy(to, from, lanes * sizeof(T));
  } else {
    for (unsigned c = 0; c < lanes; ++c) {
      const T old = load<T>(to, c), keep = -T((bits & lane_bits[c]) == 0);
      store(to, c, T((old & keep) | (load<T>(from, c) & ~keep)));
    }
  }
}

/// Calls `use` with an unsigned integer of that size.
template <class Use>
auto with_size(unsigned bytes, Use use) {
  return bytes == 1   ? use(std::uint8_t{})
         : bytes == 2 ? use(std::uint16_t{})
         : bytes == 4 ? use(std::uint32_t{})
         : bytes == 8 ? use(std::uint64_t{})
                      : use(uint128{});
}

}  // namespace lanepack::simulator
