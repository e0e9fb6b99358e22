#include "expression/integers.hpp"

#include <cmath>

namespace lanepack::detail {
namespace {

/// The first integer in [low, high] for which `holds`, which never turns false again; or high + 1.
template <class Predicate>
long double first_where(long double low, long double high, Predicate holds) {
  long double end = high + 1;
  while (low < end) {
    const long double middle = low + std::floor((end - low) / 2);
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
  const long double low = c.left.magnitude ? 0 : facts.lowest();
  const long double high = c.left.magnitude && is_signed ? -facts.lowest() : facts.highest();

  long double bound = c.right.literal.number;
  if (std::isnan(bound)) return c.op == "!=" ? "1" : "0";
  // NumPy's fabs gives the narrowest float that is wider than the integer.
  const bool as_float = c.left.magnitude || c.right.literal.floating;
  if (c.left.magnitude) {
    const unsigned bytes = facts.component_bytes;
    bound = round_to(bytes == 1   ? number::half
                     : bytes == 2 ? number::float32
                                  : number::float64,
                     bound);
  }
  const auto seen = [&](long double x) { return as_float ? round_to(number::float64, x) : x; };

  const auto test = [&](const char* op, long double number) {
    const std::string literal =
        number < 0 ? std::to_string(static_cast<std::int64_t>(number + 1)) + "l - 1"
                   : std::to_string(static_cast<std::uint64_t>(number)) + "ul";
    return c.left.name + op + "(" + item.name() + ")(" + literal + ")";
  };
  const auto at_least = [&](long double first) -> std::string {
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
