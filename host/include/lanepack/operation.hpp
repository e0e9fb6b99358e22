// How scans and reductions combine items.
#pragma once

#include <optional>
#include <string>

#include "lanepack/expression.hpp"

namespace lanepack {
namespace detail {
enum class built_in { none, plus, multiplies, minimum, maximum, bit_and, bit_or, bit_xor };

struct operation_settings {
  built_in kind = built_in::none;
  std::optional<expression> combine;
  std::optional<expression> transform;
  bool commutative = false;
  bool monotonic = false;
};
}  // namespace detail

/// A built-in operator, or your own. An *accumulator* is a total of some neighbouring items.
class operation {
 public:
  /// An associative expression in the accumulators `a` and `b`, where `a` is the earlier.
  operation(expression combine)
      : settings_{detail::built_in::none, std::move(combine), {}, false} {}
  operation(std::string combine) : operation(expression(std::move(combine))) {}
  operation(const char* combine) : operation(expression(combine)) {}

  static operation plus() { return operation(detail::built_in::plus); }
  static operation multiplies() { return operation(detail::built_in::multiplies); }
  /// A NaN among the items is the minimum and the maximum, as in NumPy.
  static operation minimum() { return operation(detail::built_in::minimum); }
  static operation maximum() { return operation(detail::built_in::maximum); }
  static operation bit_and() { return operation(detail::built_in::bit_and); }
  static operation bit_or() { return operation(detail::built_in::bit_or); }
  static operation bit_xor() { return operation(detail::built_in::bit_xor); }

  /// Promises that `a` and `b` may be swapped, which is faster.
  [[nodiscard]] operation commutative() const {
    operation promised = *this;
    promised.settings_.commutative = true;
    return promised;
  }
  /// Has a scan of floats round so that a sum of non-negative items never falls, and stays level
  /// on a zero. It may be slower. Reductions, integers, minima and maxima ignore it.
  [[nodiscard]] operation monotonic() const {
    operation ordered = *this;
    ordered.settings_.monotonic = true;
    return ordered;
  }
  /// Makes each item's accumulator with an expression in `x` and `i`, not by conversion.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is released.
  [[nodiscard]] operation of(expression transform) const {
    operation extended = *this;
    extended.settings_.transform = transform;
    return extended;
  }

  const detail::operation_settings& detail_settings() const noexcept { return settings_; }

 private:
  explicit operation(detail::built_in kind) : settings_{kind, {}, {}, true} {}

  detail::operation_settings settings_;
};

}  // namespace lanepack
