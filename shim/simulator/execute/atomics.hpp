// What an atomic message does to one item.
#pragma once

#include "simulator/decode/message.hpp"
#include "simulator/execute/numbers.hpp"

namespace lanepack::simulator {

/// The item's new value. `T` is an unsigned integer, which may hold a real's bits.
template <class T>
T updated(atomic how, T old, T a, T b) {
  using S = std::make_signed_t<T>;
  using R =
      std::conditional_t<sizeof(T) == 2, half, std::conditional_t<sizeof(T) == 4, float, double>>;
  const double x = bits_as<R>(old), y = bits_as<R>(a);
  const auto real = [](double value) { return bits_as<T>(convert<R, false>(value)); };
  // clang-format off
  switch (how) {
    case atomic::load: return old;
    case atomic::store: return a;
    case atomic::increment: return old + 1;
    case atomic::decrement:
    case atomic::pre_decrement: return old - 1;
    case atomic::add: return old + a;
    case atomic::subtract: return old - a;
    case atomic::subtract_from: return a - old;
    case atomic::signed_min: return std::min(S(old), S(a));
    case atomic::signed_max: return std::max(S(old), S(a));
    case atomic::unsigned_min: return std::min(old, a);
    case atomic::unsigned_max: return std::max(old, a);
    case atomic::bit_and: return old & a;
    case atomic::bit_or: return old | a;
    case atomic::bit_xor: return old ^ a;
    case atomic::compare_store: return old == a ? b : old;
    case atomic::real_add: return real(x + y);
    case atomic::real_subtract: return real(x - y);
    case atomic::real_min: return real(std::fmin(x, y));
    case atomic::real_max: return real(std::fmax(x, y));
    default: return x == y ? b : old;
  }
  // clang-format on
}

}  // namespace lanepack::simulator
