// Keys to sort, their order by the standard library, and the check that a sort gave it.
#pragma once

#include <cmath>
#include <numeric>

#include "support/trials.hpp"

namespace lanepack::test {

template <class T>
constexpr bool is_16_bit_float = std::is_same_v<T, half> || std::is_same_v<T, bfloat16>;

template <class T>
T from_bits(std::uint64_t bits) {
  T item;
  std::memcpy(static_cast<void*>(&item), &bits, sizeof item);
  return item;
}

/// Exactly.
template <class T>
auto number_of(T item) {
  if constexpr (std::is_same_v<T, bfloat16>) {
    return from_bits<float>(std::uint64_t{item.bits} << 16);
  } else if constexpr (std::is_same_v<T, half>) {
    const int exponent = item.bits >> 10 & 31, fraction = item.bits & 1023;
    const double size = exponent == 31  ? (fraction == 0 ? HUGE_VAL : NAN)
                        : exponent == 0 ? std::ldexp(fraction, -24)
                                        : std::ldexp(1024 + fraction, exponent - 25);
    return item.bits >> 15 != 0 ? -size : size;
  } else {
    return item;
  }
}

/// Random bits, of which a random part may be the same in all; or a few values, many of them
/// special as floats; or a ramp; or mostly one small range. Sometimes there is one outlier.
template <class T>
std::vector<T> random_keys(trial& t) {
  constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
  constexpr std::uint64_t infinity = std::is_same_v<T, half>       ? 0x7c00
                                     : std::is_same_v<T, bfloat16> ? 0x7f80
                                     : sizeof(T) == 4              ? 0x7f800000
                                                                   : 0x7ff0000000000000;
  const std::uint64_t few[] = {0, 0, 1, infinity, infinity + 1, infinity - 1, sign - 1, t.draw()};
  std::uint64_t varying = 0;
  for (int byte = 0; byte < 8; ++byte) varying = varying << 8 | (t.draw() % 2 == 0 ? 0xff : 0);
  const std::uint64_t kind = t.draw() % 7, base = t.draw(), outlier = t.draw() % (2 * t.size() + 1);
  return t.make([&](size_t k) {
    const std::uint64_t bits = t.draw();
    return from_bits<T>(k == outlier || kind < 2 ? bits
                        : kind == 2              ? base ^ (bits & varying)
                        : kind == 3              ? few[bits % 8] ^ (bits & 8 ? sign : 0)
                        : kind == 4              ? base - k
                        : kind == 5              ? base
                        : bits % 16 == 0         ? bits >> bits / 16 % 64
                                                 : bits % 5003 - 2500);
  });
}

/// The indices of a stable sort of `key(item)`, as NumPy's, within each pair of `edges`.
template <class T, class Key>
std::vector<cl_uint> stable_order(const std::vector<T>& items, bool descending, Key key,
                                  std::vector<size_t> edges = {}) {
  std::vector<std::pair<decltype(key(T())), cl_uint>> keyed;
  keyed.reserve(items.size());
  for (const T& item : items) keyed.emplace_back(key(item), keyed.size());
  if (edges.empty()) edges = {0, items.size()};
  for (size_t s = 0; s + 1 < edges.size(); ++s) {
    std::stable_sort(keyed.begin() + edges[s], keyed.begin() + edges[s + 1], [&](auto& a, auto& b) {
      if (std::isnan(b.first)) return !std::isnan(a.first);
      return descending ? a.first > b.first : a.first < b.first;
    });
  }
  std::vector<cl_uint> order(items.size());
  std::transform(keyed.begin(), keyed.end(), order.begin(), [](auto& each) { return each.second; });
  return order;
}

template <class T>
std::vector<T> in_order(const std::vector<T>& items, const std::vector<cl_uint>& order) {
  std::vector<T> moved(order.size());
  std::transform(order.begin(), order.end(), moved.begin(), [&](cl_uint k) { return items[k]; });
  return moved;
}

inline ordering going(bool descending) {
  return descending ? ordering::descending() : ordering::ascending();
}

/// `expected` has the index of each item that `order` should give.
template <class Key>
void expect_in_order(trial& t, const std::vector<Key>& keys, const ordering& order,
                     const std::vector<cl_uint>& expected) {
  const auto input = t.input(keys);
  const auto output = t.in_place() ? input : t.output<Key>();
  t.ran(sort(t.on(), input, output, order));
  EXPECT_TRUE(output.holds(in_order(keys, expected)));
  EXPECT_TRUE(t.in_place() || input.holds(keys));
}

/// Each column is in place or not by itself. `call` takes the two.
template <class Value, class Key, class Call>
void expect_moved(trial& t, const std::vector<Key>& keys, const std::vector<cl_uint>& order,
                  Call call, size_t skew = 0) {
  const auto values = t.make([&](size_t) { return t.random_bits<Value>(); });
  const auto key_input = t.input(keys, skew);
  const auto value_input = t.input(values, skew);
  const auto key_output = t.in_place() ? key_input : t.output<Key>(skew);
  const auto value_output = t.draw() % 3 == 0 ? value_input : t.output<Value>(skew);
  t.ran(call(column{key_input, key_output}, column{value_input, value_output}));
  EXPECT_TRUE(key_output.holds(in_order(keys, order)));
  EXPECT_TRUE(value_output.holds(in_order(values, order)));
}

}  // namespace lanepack::test
