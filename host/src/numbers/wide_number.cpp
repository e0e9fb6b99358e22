#include "numbers/wide_number.hpp"

namespace lanepack::detail {
namespace {

/// The upper 26 bits, which leave at most as many. Two such parts multiply exactly.
double upper_part(double whole) {
  int exponent = 0;
  const double fraction = std::frexp(whole, &exponent);
  return std::ldexp(std::round(fraction * 0x1p26), exponent - 26);
}

std::uint64_t wrapped(double integer) {
  const auto magnitude = static_cast<std::uint64_t>(std::fmod(std::abs(integer), 0x1p64));
  return integer < 0 ? 0 - magnitude : magnitude;
}

}  // namespace

wide_number wide_number::sum(double a, double b) {
  const double total = a + b;
  if (!std::isfinite(total)) return total;
  const double of_b = total - a;
  return {total, (a - (total - of_b)) + (b - of_b)};
}

wide_number wide_number::product(double a, double b) {
  if (!std::isfinite(a * b)) return a * b;
  const double upper_a = upper_part(a);
  const double upper_b = upper_part(b);
  return sum(upper_a * upper_b, upper_a * (b - upper_b)) +
         sum((a - upper_a) * upper_b, (a - upper_a) * (b - upper_b));
}

std::uint64_t wide_number::bits() const { return wrapped(rounded_) + wrapped(rest_); }

wide_number operator+(wide_number a, wide_number b) {
  const wide_number most = wide_number::sum(a.rounded_, b.rounded_);
  return wide_number::sum(most.rounded_, most.rest_ + a.rest_ + b.rest_);
}

wide_number operator*(wide_number a, wide_number b) {
  return wide_number::product(a.rounded_, b.rounded_) + a.rounded_ * b.rest_ + a.rest_ * b.rounded_;
}

wide_number operator/(wide_number a, wide_number b) {
  const bool negative = (a < 0) != (b < 0);
  if (a < 0) a = -a;
  if (b < 0) b = -b;
  wide_number quotient = std::floor(a.rounded_ / b.rounded_);
  quotient = quotient + std::floor((a - quotient * b).rounded_ / b.rounded_);
  if (quotient * b > a) quotient = quotient - 1;
  if ((quotient + 1) * b <= a) quotient = quotient + 1;
  return negative ? 0 - quotient : quotient;
}

}  // namespace lanepack::detail
