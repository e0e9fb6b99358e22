// Integer arithmetic that C leaves undefined.
#include <limits>

#include "expression/translate.hpp"
#include "host/arithmetic/formulas.hpp"

namespace lanepack::test {
namespace {

template <class T>
void expect_defined() {
  using U = std::make_unsigned_t<T>;
  using limits = std::numeric_limits<T>;
  const std::string pair = "(" + type_of<T>().name() + "2)";
  const auto minus = [](T a, T b) { return static_cast<T>(static_cast<U>(a) - static_cast<U>(b)); };
  const auto quotient = [=](T a, T b) -> T { return b == 0 ? 0 : b == -1 ? minus(0, a) : a / b; };
  const auto rest = [](T a, T b) -> T { return b == 0 || b == -1 ? 0 : a % b; };
  expect_formulas<T, T>(
      default_engine(), operands_from<T>({0, 1, -1, 7, -10, limits::min(), limits::max()}, 100),
      {{"x / w[i]", quotient},
       {"x % w[i]", rest},
       {"10 / x", [=](T x, T) { return quotient(10, x); }},
       {"x / -1", [=](T x, T) { return minus(0, x); }},
       {"x / 0", [](T, T) { return 0; }},
       {"7u % (uchar)x", [=](T x, T) { return rest(7, x & 0xff); }},
       {"(" + pair + "(1, x) / w[i]).y", quotient},
       {"x + 1 > x", [](T x, T) { return x != limits::max(); }},
       {"x - w[i] - 1 < 0", [=](T x, T w) { return minus(minus(x, w), 1) < 0; }},
       {"-x > 0", [=](T x, T) { return minus(0, x) > 0; }},
       {"x * 2 / 2", [=](T x, T) { return minus(x, minus(0, x)) / 2; }},
       {"(" + pair + "(x) + 1 > x).y", [](T x, T) { return x != limits::max() ? -1 : 0; }},
       {"abs(x) > " + std::to_string(limits::max()), [](T x, T) { return x == limits::min(); }},
       {"x >> w[i]", [](T x, T w) { return x >> (w & limits::digits); }}});
}

TEST(integers, wrap_and_give_0_for_a_divisor_of_0) {
  expect_defined<cl_int>();
  expect_defined<cl_long>();
}

TEST(integers, are_defined_in_verbatim_expressions_too) {
  const engine& e = default_engine();
  const device_array<int> items(e, {0, 3, INT32_MAX});
  EXPECT_EQ(count_if(e, items, expression::verbatim("10 / x == 0 && x + 1 > x")).count(), 1U);
}

TEST(integers, pay_nothing_where_nothing_can_go_wrong) {
  for (const char* text : {"( x / 3 )", "( x % - 7 )", "( ( x & 255 ) * 3 + 1 )", "( i / 10 + 1 )",
                           "( 100 / ( ( x & 3 ) + 1 ) )"}) {
    EXPECT_EQ(detail::translate(text, type_of<int>(), {"x"}, {}), "( " + std::string(text) + " )");
  }
}

}  // namespace
}  // namespace lanepack::test
