#include "expression/constant.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

bool has_any(std::string_view text, const char* set) {
  return text.find_first_of(set) != std::string_view::npos;
}

std::optional<constant> parse_integer(std::string_view digits, int base) {
  constant read;
  for (const char& c : digits) {
    unsigned digit = 0;
    if (std::from_chars(&c, &c + 1, digit, base).ec != std::errc{}) return {};
    read.number = read.number * base + digit;
  }
  return read;
}

std::optional<constant> parse_floating(std::string_view digits, bool hex) {
  constant read{0, true};
  if (has_any(digits.substr(digits.size() - 1), "fF")) {
    read.suffix = 'f';
    digits.remove_suffix(1);
  }
  // Apple's library has no from_chars for doubles, and strtod wants the locale's decimal point. So
  // the point moves into the exponent.
  const size_t mark = digits.find_first_of(hex ? "pP" : "eE");
  const std::string power(mark == std::string_view::npos ? "0" : digits.substr(mark + 1));
  char* end = nullptr;
  auto exponent = std::clamp(std::strtoll(power.c_str(), &end, 10), -(1LL << 30), 1LL << 30);
  if (power.empty() || *end != '\0') return {};
  std::string text = (hex ? "0x" : "") + std::string(digits.substr(0, mark));
  if (const size_t point = text.find('.'); point != std::string::npos) {
    if (text.rfind('.') != point) return {};
    text.erase(point, 1);
    exponent -= static_cast<long long>(text.size() - point) * (hex ? 4 : 1);
  }
  text += (hex ? 'p' : 'e') + std::to_string(exponent);
  const double parsed = std::strtod(text.c_str(), &end);
  if (*end != '\0') return {};
  read.number = read.suffix == 'f' ? round_to(number::float32, parsed) : parsed;
  return read;
}

template <class Bits, class Float>
Bits bits_of(Float item) {
  Bits bits;
  std::memcpy(&bits, &item, sizeof(bits));
  return bits;
}

}  // namespace

std::optional<constant> parse_constant(std::string_view token) {
  if (token == "INFINITY") return constant{HUGE_VAL, true};
  if (token == "NAN") return constant{std::numeric_limits<double>::quiet_NaN(), true};
  if (!is_number(token)) return {};
  if (token.size() > 2 && token[0] == '0' && has_any(token.substr(1, 1), "xX")) {
    token.remove_prefix(2);
    return has_any(token, "pP") ? parse_floating(token, true) : parse_integer(token, 16);
  }
  if (has_any(token, ".eE")) return parse_floating(token, false);
  return parse_integer(token, token[0] == '0' ? 8 : 10);
}

std::optional<double> named_double(std::string_view name) {
  using limits = std::numeric_limits<double>;
  constexpr double pi = 3.141592653589793;
  constexpr double root = 1.4142135623730951;
  constexpr std::pair<std::string_view, double> all[] = {{"M_E", 2.718281828459045},
                                                         {"M_LOG2E", 1.4426950408889634},
                                                         {"M_LOG10E", 0.4342944819032518},
                                                         {"M_LN2", 0.6931471805599453},
                                                         {"M_LN10", 2.302585092994046},
                                                         {"M_PI", pi},
                                                         {"M_PI_2", pi / 2},
                                                         {"M_PI_4", pi / 4},
                                                         {"M_1_PI", 1 / pi},
                                                         {"M_2_PI", 2 / pi},
                                                         {"M_2_SQRTPI", 1.1283791670955126},
                                                         {"M_SQRT2", root},
                                                         {"M_SQRT1_2", root / 2},
                                                         {"DBL_MAX", limits::max()},
                                                         {"DBL_MIN", limits::min()},
                                                         {"DBL_EPSILON", limits::epsilon()},
                                                         {"HUGE_VAL", limits::infinity()}};
  for (const auto& [called, number] : all) {
    if (called == name) return number;
  }
  return {};
}

double round_to(number format, wide_number exact) {
  const auto wide = exact.rounded();
  if (format == number::float64 || !std::isfinite(wide) || wide == 0) return wide;
  const int digits = format == number::half ? 11 : format == number::bfloat16 ? 8 : 24;
  const int max_exponent = format == number::half ? 15 : 127;
  const int last_place = std::max(std::ilogb(wide), 1 - max_exponent) - (digits - 1);
  const double rounded = std::ldexp(std::nearbyint(std::ldexp(wide, -last_place)), last_place);
  return std::abs(rounded) < std::ldexp(2.0, max_exponent) ? rounded
                                                           : std::copysign(HUGE_VAL, wide);
}

std::string bits_literal(number format, double rounded) {
  if (format == number::float64) return std::to_string(bits_of<std::uint64_t>(rounded)) + "ul";
  return std::to_string(bits_of<std::uint32_t>(static_cast<float>(rounded))) + "u";
}

}  // namespace lanepack::detail
