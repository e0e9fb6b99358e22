// Comparing many expressions with plain C++, at the price of one program.
#pragma once

#include <cmath>

#include "host/verdicts.hpp"

namespace lanepack::test {

/// An expression in `x` and `w[i]`, and the same function of those two in C++.
template <class T, class Result>
using formula = std::pair<std::string, std::function<Result(T, T)>>;

/// Every pair of `edges`, and then random bits: of any size, and of about one size.
template <class T>
std::pair<std::vector<T>, std::vector<T>> operands_from(const std::vector<T>& edges,
                                                        size_t random_pairs) {
  std::vector<T> left;
  std::vector<T> right;
  for (const T a : edges) {
    left.insert(left.end(), edges.size(), a);
    right.insert(right.end(), edges.begin(), edges.end());
  }
  trial random(default_engine(), 0, 1);
  for (size_t k = 0; k < (test_scope() == scope::tiny ? 10 : random_pairs); ++k) {
    for (std::vector<T>* side : {&left, &right}) {
      const auto small = static_cast<T>(random.random_bits<int>()) / static_cast<T>(1000003);
      side->push_back(k % 2 == 0 ? random.random_bits<T>() : small);
    }
  }
  return {left, right};
}

/// Any NaN equals any other, and the two zeros differ.
template <class T>
bool is_same_number(T a, T b) {
  return a == b ? std::signbit(a) == std::signbit(b) : std::isnan(a) && std::isnan(b);
}

template <class T, class Result>
void expect_formulas(const engine& e, const std::pair<std::vector<T>, std::vector<T>>& operands,
                     const std::vector<formula<T, Result>>& formulas,
                     const std::string& source = "") {
  const auto& [left, right] = operands;
  std::vector<T> items;
  std::vector<T> entries;
  std::string all;
  for (const auto& each : formulas) {
    items.insert(items.end(), left.begin(), left.end());
    entries.insert(entries.end(), right.begin(), right.end());
    all += "i < " + std::to_string(items.size()) + " ? (" + type_of<Result>().name() + ")(" +
           each.first + ") : ";
  }
  const device_array<T> table(e, entries);
  const device_array<Result> output(e, {}, items.size());
  transform_if(e, device_array<T>(e, items), output,
               expression(all + "0").with("w", table).with_source(source), "1")
      .wait();
  const auto found = e.download<Result>(output);
  for (size_t k = 0; k < items.size(); ++k) {
    const auto& [text, right_answer] = formulas[k / left.size()];
    const Result wanted = right_answer(items[k], entries[k]);
    if (is_same_number(found[k], wanted)) continue;
    ADD_FAILURE() << text << " of " << std::hexfloat << +items[k] << " and " << +entries[k]
                  << " is " << +found[k] << ", not " << +wanted;
    k += left.size() - 1 - k % left.size();
  }
}

/// NumPy's casts on an x86.
inline cl_long to_long(double a) {
  return std::abs(a) < 0x1p63 ? static_cast<cl_long>(a) : CL_LONG_MIN;
}
inline int to_int(double a) { return std::abs(a) < 0x1p31 ? static_cast<int>(a) : CL_INT_MIN; }
inline cl_ulong to_ulong(double a) {
  return a >= 0x1p64 ? 0 : a >= 0x1p63 ? static_cast<cl_ulong>(a) : to_long(a);
}

template <class T>
std::vector<formula<T, cl_long>> casts_of() {
  return {{"(int)x", [](T x, T) { return to_int(x); }},
          {"(uchar)x", [](T x, T) { return to_int(x) & 0xff; }},
          {"(unsigned int)x", [](T x, T) { return to_long(x) & 0xffffffff; }},
          {"x", [](T x, T) { return to_long(x); }},
          {"(ulong)x", [](T x, T) { return static_cast<cl_long>(to_ulong(x)); }},
          {"convert_int_rte(x)", [](T x, T) { return to_int(std::rint(x)); }},
          {"convert_long_rtn(x)", [](T x, T) { return to_long(std::floor(x)); }},
          {"same(x)", [](T x, T) { return to_int(x); }},
          {"((int2)(0, x)).y", [](T x, T) { return to_int(x); }}};
}
constexpr const char* source_of_casts = "int same(int n) { return n; }";

}  // namespace lanepack::test
