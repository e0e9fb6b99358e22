// Which items a selection keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lanepack/expression.hpp"

namespace lanepack {
namespace detail {
struct filter_settings {
  std::optional<expression> predicate;  // None for a bitmask.
  std::optional<span> source;           // None where the items themselves are judged.
  std::uint64_t first_bit = 0;
  std::uint64_t bit_count = 0;
  bool inverted = false;
};
}  // namespace detail

/// A predicate's text converts to one.
class filter {
 public:
  /// Keeps the items for which `predicate`, in the item `x` and its index `i`, is not zero.
  filter(expression predicate) : settings_{std::move(predicate), {}, 0, 0, false} {}
  filter(std::string predicate) : filter(expression(std::move(predicate))) {}
  filter(const char* predicate) : filter(expression(predicate)) {}

  /// Keeps item `i` where `flags[i]`, of any scalar type, is not zero.
  static filter flags(const span& flags);
  /// Keeps item `i` where `predicate` holds for `x = stencil[i]`.
  static filter stencil(const span& stencil, expression predicate);
  /// Keeps item `i` of `size` where bit `first_bit + i` is set. The bits of a byte count from the
  /// least significant, as in Apache Arrow.
  static filter bitmask(const span& bytes, std::uint64_t size, std::uint64_t first_bit = 0);

  /// Keeps what this filter drops.
  filter operator!() const;

  const detail::filter_settings& detail_settings() const noexcept { return settings_; }

 private:
  explicit filter(detail::filter_settings settings) : settings_(std::move(settings)) {}

  detail::filter_settings settings_;
};

}  // namespace lanepack
