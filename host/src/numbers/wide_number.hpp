// One type for the values of all scalar types. `long double` is not that under MSVC, or on Apple's
// Arm processors.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace lanepack::detail {

/// The sum of two doubles. It holds every double, and integers and their arithmetic up to 2^100.
class wide_number {
 public:
  wide_number() = default;
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  wide_number(T value) : rounded_(static_cast<double>(value)) {
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
      const T low = value % 65536;
      *this = sum(static_cast<double>(value - low), static_cast<double>(low));
    }
  }

  /// The nearest double.
  double rounded() const { return rounded_; }
  /// An integer of at most 64 bits, in two's complement.
  std::uint64_t bits() const;

  wide_number operator-() const { return {-rounded_, -rest_}; }
  friend wide_number operator+(wide_number a, wide_number b);
  friend wide_number operator-(wide_number a, wide_number b) { return a + -b; }
  friend wide_number operator*(wide_number a, wide_number b);
  /// Of integers, rounded towards zero. `b` is not 0.
  friend wide_number operator/(wide_number a, wide_number b);

  friend bool operator==(wide_number a, wide_number b) {
    return a.rounded_ == b.rounded_ && a.rest_ == b.rest_;
  }
  friend bool operator<(wide_number a, wide_number b) {
    return a.rounded_ == b.rounded_ ? a.rest_ < b.rest_ : a.rounded_ < b.rounded_;
  }
  friend bool operator!=(wide_number a, wide_number b) { return !(a == b); }
  friend bool operator>(wide_number a, wide_number b) { return b < a; }
  friend bool operator<=(wide_number a, wide_number b) { return a < b || a == b; }
  friend bool operator>=(wide_number a, wide_number b) { return b <= a; }

 private:
  wide_number(double rounded, double rest) : rounded_(rounded), rest_(rest) {}
  static wide_number sum(double a, double b);
  static wide_number product(double a, double b);

  double rounded_ = 0;
  double rest_ = 0;
};

}  // namespace lanepack::detail
