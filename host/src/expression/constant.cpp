#include "expression/constant.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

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

std::optional<constant> parse_floating(std::string_view digits, std::chars_format format) {
  constant read{0, true};
  if (has_any(digits.substr(digits.size() - 1), "fF")) {
    read.suffix = 'f';
    digits.remove_suffix(1);
  }
  double parsed = 0;
  const auto [end, status] = std::from_chars(digits.begin(), digits.end(), parsed, format);
  if (end != digits.end() || status == std::errc::invalid_argument) return {};
  if (status == std::errc::result_out_of_range) parsed = has_any(digits, "-") ? 0 : HUGE_VAL;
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
  if (token == "INFINITY") return constant{HUGE_VALL, true};
  if (token == "NAN") return constant{std::numeric_limits<long double>::quiet_NaN(), true};
  if (!is_number(token)) return {};
  if (token.size() > 2 && token[0] == '0' && has_any(token.substr(1, 1), "xX")) {
    token.remove_prefix(2);
    return has_any(token, "pP") ? parse_floating(token, std::chars_format::hex)
                                : parse_integer(token, 16);
  }
  if (has_any(token, ".eE")) return parse_floating(token, std::chars_format::general);
  return parse_integer(token, token[0] == '0' ? 8 : 10);
}

double round_to(number format, long double exact) {
  const auto wide = static_cast<double>(exact);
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
