#include "expression/integers.hpp"

#include <cmath>

namespace lanepack::detail {
namespace {

/// The first integer in [low, high] for which `holds`, which never turns false again; or high + 1.
template <class Predicate>
wide_number first_where(wide_number low, wide_number high, Predicate holds) {
  wide_number end = high + 1;
  while (low < end) {
    const wide_number middle = low + (end - low) / 2;
    if (holds(middle)) {
      end = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

std::string compare_integer(const simple_comparison& c, const type& item) {
  const type_facts facts = facts_of(item);
  const bool is_signed = facts.component == number::signed_integer;
  const wide_number low = c.left.magnitude ? 0 : facts.lowest();
  const wide_number high = c.left.magnitude && is_signed ? -facts.lowest() : facts.highest();

  wide_number bound = c.right.literal.number;
  if (std::isnan(bound.rounded())) return c.op == "!=" ? "1" : "0";
  // NumPy's fabs gives the narrowest float that is wider than the integer.
  const bool as_float = c.left.magnitude || c.right.literal.floating;
  if (c.left.magnitude) {
    const unsigned bytes = facts.component_bytes;
    bound = round_to(bytes == 1   ? number::half
                     : bytes == 2 ? number::float32
                                  : number::float64,
                     bound);
  }
  const auto seen = [&](wide_number x) { return as_float ? round_to(number::float64, x) : x; };

  const auto test = [&](const char* op, wide_number number) {
    const std::string literal =
        number < 0 ? std::to_string(static_cast<std::int64_t>(number.bits() + 1)) + "l - 1"
                   : std::to_string(number.bits()) + "ul";
    return c.left.name + op + "(" + item.name() + ")(" + literal + ")";
  };
  const auto at_least = [&](wide_number first) -> std::string {
    if (first <= low || first > high) return first <= low ? "1" : "0";
    if (!is_signed || !c.left.magnitude) return "(" + test(" >= ", first) + ")";
    // Not abs(x), which PoCL 3.1 takes to be below 2^31.
    return "(" + test(" <= ", -first) + " || " + test(" > ", first - 1) + ")";
  };
  const auto reaches = at_least(first_where(low, high, [&](auto x) { return seen(x) >= bound; }));
  const auto exceeds = at_least(first_where(low, high, [&](auto x) { return seen(x) > bound; }));
  if (c.op == ">=" || c.op == "<") return c.op == "<" ? "!" + reaches : reaches;
  if (c.op == ">" || c.op == "<=") return c.op == "<=" ? "!" + exceeds : exceeds;
  return reaches + (c.op == "==" ? " != " : " == ") + exceeds;
}

}  // namespace lanepack::detail
