// What sorting and top-k order items by.
#pragma once

#include <optional>
#include <utility>

#include "lanepack/expression.hpp"

namespace lanepack {
namespace detail {
struct ordering_settings {
  bool descending = false;
  std::optional<expression> key;
  std::optional<type> key_type;  // Else the key's own.
  std::optional<std::pair<unsigned, unsigned>> bits;
  std::optional<expression> comparison;
};
}  // namespace detail

/// Scalars are in NumPy's order: -0 equals +0, and NaNs are last. They are last when descending
/// too. Items that are equal always stay in the order that they came in.
class ordering {
 public:
  static ordering ascending() { return ordering({false, {}, {}, {}, {}}); }
  static ordering descending() { return ordering({true, {}, {}, {}, {}}); }
  /// `precedes` is an expression that says whether item `a` goes before item `b`. It must be a
  /// strict weak order, as for `std::sort`. It is slower than a key.
  static ordering comparing(const expression& precedes) {
    return ordering({false, {}, {}, {}, precedes});
  }

  /// Orders items of any type by the value of `key`, an expression in the item `x`.
  [[nodiscard]] ordering by_value(const expression& key) const;
  /// The same, with each value converted to the scalar `key_type`.
  [[nodiscard]] ordering by(const type& key_type, const expression& key) const;
  /// Orders by only the bits from `first` up to `last` of the item or key, as an unsigned number.
  [[nodiscard]] ordering bits(unsigned first, unsigned last) const;

  const detail::ordering_settings& detail_settings() const noexcept { return settings_; }

 private:
  explicit ordering(detail::ordering_settings settings) : settings_(std::move(settings)) {}

  detail::ordering_settings settings_;
};

}  // namespace lanepack
