// The numbers that registers hold, and the conversions between them.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "simulator/decode/bytes.hpp"
#include "simulator/decode/instruction.hpp"

namespace lanepack::simulator {

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

template <class To, class From>
To bits_as(From value) {
  static_assert(sizeof(To) == sizeof(From));
  return load<To>(&value);
}

/// A float of 16 bits, with so many bits of fraction.
template <int Fraction>
struct short_real {
  static constexpr int bias = (1 << (14 - Fraction)) - 1;
  static constexpr std::uint16_t infinity = 0x7FFF >> Fraction << Fraction;
  std::uint16_t bits;

  operator double() const {
    const std::uint64_t size = bits & 0x7FFF, sign = std::uint64_t(bits >> 15) << 63;
    const std::uint64_t moved = size << (52 - Fraction);
    if (size >= infinity) return bits_as<double>(sign | std::uint64_t{0x7FF} << 52 | moved);
    if (size >> Fraction) return bits_as<double>(sign | (moved + power_bits(-bias)));
    return std::copysign(double(size) * power(1 - bias - Fraction), bits_as<double>(sign));
  }

  /// In the host's rounding mode.
  static short_real from(double x) {
    const auto all = bits_as<std::uint64_t>(x);
    const auto with_sign = [&](int size) {
      return short_real{std::uint16_t(all >> 63 << 15 | size)};
    };
    if (std::isinf(x)) return with_sign(infinity);
    if (std::isnan(x))
      return with_sign(infinity | 1 << (Fraction - 1) | (all >> (52 - Fraction) & 0x7FFF));
    // From just under the first power of two that is too large, each mode rounds as it overflows.
    const double most = power(bias + 1) - power(bias - Fraction - 2);
    x = std::clamp(x, -most, most);
    const int exponent = std::max(int(bits_as<std::uint64_t>(x) >> 52 & 0x7FF) - 1023, 1 - bias);
    const long steps = std::abs(std::lrint(x * power(Fraction - exponent)));
    return with_sign(((exponent + bias - 1) << Fraction) + int(steps));
  }

 private:
  static constexpr std::uint64_t power_bits(int n) { return std::uint64_t(1023 + n) << 52; }
  static double power(int n) { return bits_as<double>(power_bits(n)); }
};
using half = short_real<10>;
using bfloat = short_real<7>;

template <class T>
constexpr bool is_short_real = std::is_class_v<T>;
template <class T>
constexpr bool is_integer = !is_short_real<T> && !std::is_floating_point_v<T>;

/// The type in which sums and products of `T` wrap.
template <class T>
using wrapping = std::conditional_t<
    !is_integer<T>, T,
    std::conditional_t<sizeof(T) == 16, uint128,
                       std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>>>;

/// An integer wraps unless it saturates. A real that becomes an integer always saturates, and a
/// real saturates to between 0 and 1. NaN then gives 0.
template <class To, bool Saturate, class From>
To convert(From x) {
  using range = std::numeric_limits<To>;
  if constexpr (is_short_real<From>) {
    return convert<To, Saturate>(double(x));
  } else if constexpr (!is_integer<To>) {
    if constexpr (Saturate) x = x > 0 ? std::min<From>(x, 1) : 0;
    if constexpr (is_short_real<To>) {
      return To::from(double(x));
    } else {
      return To(x);
    }
  } else if constexpr (!is_integer<From>) {
    return std::isnan(x)             ? 0
           : x <= From(range::min()) ? range::min()
           : x >= From(range::max()) ? range::max()
                                     : To(x);
  } else if constexpr (Saturate) {
    using both = std::conditional_t<sizeof(From) <= 8 && sizeof(To) < 8, std::int64_t, int128>;
    return To(std::clamp<both>(x, range::min(), range::max()));
  } else {
    return To(x);
  }
}

/// Calls `use` with a value of the type.
template <class Use>
auto with_type(type t, Use use) {
  // clang-format off
  switch (t) {
    case type::ub: return use(std::uint8_t{});
    case type::b: return use(std::int8_t{});
    case type::uw: return use(std::uint16_t{});
    case type::w: return use(std::int16_t{});
    case type::ud: return use(std::uint32_t{});
    case type::d: return use(std::int32_t{});
    case type::uq: return use(std::uint64_t{});
    case type::q: return use(std::int64_t{});
    case type::hf: return use(half{});
    case type::bf: return use(bfloat{});
    case type::f: return use(float{});
    default: return use(double{});
  }
  // clang-format on
}

}  // namespace lanepack::simulator
