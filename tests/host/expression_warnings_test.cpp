// What an expression says of itself, with no device.
#include <gtest/gtest.h>

#include "lanepack/expression.hpp"

namespace lanepack::test {
namespace {

const type& ints = type_of<int>();
const type& floats = type_of<float>();

expression bound(const std::string& text) {
  return expression(text)
      .with("n", 3)
      .with("scale", 0.5)
      .with("flags", span(nullptr, type_of<cl_uchar>()))
      .with("w", span(nullptr, floats))
      .with("ids", span(nullptr, ints));
}

/// Each text has one warning, which has the words given.
void expect_warnings(const type& item, const std::vector<std::pair<std::string, std::string>>& all,
                     const std::optional<type>& result = {}) {
  for (const auto& [text, words] : all) {
    const auto found = bound(text).warnings(item, result);
    EXPECT_EQ(found.size(), 1U) << text;
    for (const std::string& warning : found)
      EXPECT_PRED_FORMAT2(testing::IsSubstring, words, warning);
  }
}

void expect_none(const type& item, const std::vector<std::string>& all,
                 const std::optional<type>& result = {}) {
  for (const std::string& text : all)
    EXPECT_EQ(bound(text).warnings(item, result), std::vector<std::string>()) << text;
}

TEST(warnings, of_a_truth_value_with_its_bits_flipped) {
  expect_warnings(floats, {{"~isnan(x)", "'~isnan(x)' flips every bit"},
                           {"~(x > 0)", "write !(x > 0)"},
                           {"~!x", "write !!x"},
                           {"~(x > 0 && x < 1)", "write !(x > 0 && x < 1)"},
                           {"~((x > 0) & (x < 1))", "always true"},
                           {"(x > 1) | ~isinf(x)", "write !isinf(x)"},
                           {"x > 0 && ~isinf(x)", "write !isinf(x)"},
                           {"~(x > unbound)", "write !("}});
  EXPECT_EQ(bound("~isnan(x) & ~isinf(x)").warnings(floats).size(), 2U);
  expect_none(floats, {"(x > 0) & ~isinf(x)", "~isnan(x) & ~isinf(x) & (x > 0)", "~~isnan(x)",
                       "flags[i] & ~isnan(x)", "~(~isnan(x) & ~isinf(x))"});
  expect_none(ints, {"~x", "x & ~7", "x & ~-(x > 0)"});
  expect_none(type_of<cl_float4>(), {"all(~isnan(x))", "any(~(x.xy > 0))"});
}

TEST(warnings, of_floor_division) {
  expect_warnings(ints, {{"x // 2 == 1", "'// 2 == 1' is a comment"},
                         {"x//n", "write x / n"},
                         {"(x + 1) // abs(n) > 0", "write (x + 1) / abs(n)"},
                         {"x > 0 &&\n i // 4\n", "write i / 4"}});
  expect_none(ints, {"x > 0 // keep positives", "x > 0 // positives", "x > 0 // x is positive",
                     "x & 1 // 1 = odd", "x > 0 //", "// 2\nx", "x > 0 && // 1\n x < 5",
                     "x /* // 2 */", "x > 0 // 2nd", "x > 0 // (see above)", "x > 0 // a, b"});
}

TEST(warnings, of_commas) {
  expect_warnings(floats, {{"x > 0,5", "write 0.5"},
                           {"x > 0,050", "write 0.050"},
                           {"x < 1,000,000", "no separator"},
                           {"x > 0, x < 1", "&&"},
                           {"w[i, 2] > 0", "one index"}});
  expect_none(floats, {"fmax(x, 0) > 1", "length((float2)(x, 1)) > 2", "f((pair){x, 1})",
                       "((real2)(x, 5)).y", "f((pair){.a = x, .b = {1, 2}})"});
}

TEST(warnings, of_chained_comparisons) {
  expect_warnings(floats, {{"0 < x < 1", "write 0 < x && x < 1"},
                           {"0 <= x + 1 < n < 9", "write 0 <= x + 1 && x + 1 < n"},
                           {"a == b == n", "write a == b && b == n"},
                           {"0 < x == 5", "write 0 < x && x == 5"},
                           {"5 == x < n", "write 5 == x && x < n"}});
  expect_none(floats, {"x < 0 == x < 7", "(0 < x) < 1", "x > 0 == 1", "x > 0 != flags[i]",
                       "a == b == isnan(a)", "(a > b) - (a < b) < 0"});
}

TEST(warnings, of_unsigned_differences) {
  expect_warnings(ints, {{"abs(x) - 3 < 0", "write (long)abs(x) - 3"},
                         {"3 - abs(x) > 1", "write 3 - (long)abs(x)"},
                         {"x > -abs(n)", "write -(long)abs(n)"},
                         {"i - 5 >= 0", "since 'i' is unsigned"},
                         {"x > 0 && 0 > i - n + 1", "write (long)i - n"},
                         {"abs(i - 5) < 2", "write (long)i - 5"}});
  expect_warnings(ints, {{"abs(x) - 3", "wraps"}}, type_of<cl_long>());
  expect_none(ints, {"abs(x) - 3", "abs(x) > 3 ? abs(x) - 3 : 0", "i - 1"}, ints);
  expect_none(ints, {"abs(x) < 3", "(int)abs(x) - 3 < 0", "abs(x - 3) < 2", "abs(x) - 3 == 0"});
  expect_none(type_of<cl_uint>(), {"x < 0", "x - 10 < 5", "x >= 3 && x - 3 > 0", "x - 0.5 < 0"});
  expect_none(type_of<cl_short>(), {"abs(x) - 3 < 0"});
}

TEST(warnings, of_a_comparison_that_binds_before_a_mask) {
  expect_warnings(ints, {{"x & 1 == 0", "write (x & 1) == 0"},
                         {"x & 4 != 0", "write (x & 4) != 0"},
                         {"x & n > 0", "write (x & n) > 0"},
                         {"0 == x & 3", "write 0 == (x & 3)"},
                         {"a ^ b == 0", "write (a ^ b) == 0"},
                         {"x | 1 == 7", "write (x | 1) == 7"}});
  expect_none(ints, {"x > 0 & x < 5", "x == 1 | x == 2 | x == 3", "(x & 1) == 0", "x & (n == 0)",
                     "x & 1 == 1", "x & 1 != 0", "flags[i] & x == 0", "ids[i] & x > 0",
                     "x % 2 & x != 0", "x > 0 ^ x > 5"});
}

TEST(warnings, of_a_fraction_that_the_result_cuts) {
  const type& longs = type_of<cl_long>();
  expect_warnings(ints,
                  {{"x * 0.5", "choose a floating dtype"},
                   {"x * scale", "(long)(x * scale)"},
                   {"x / 2.0f", "fraction"},
                   {"sqrt((float)x)", "fraction"},
                   {"x > 0 ? w[i] : 0", "fraction"}},
                  longs);
  expect_none(
      ints,
      {"x", "x / 2", "(long)(x * 0.5)", "floor(x * 0.5)", "2 * rint(x * 0.5) + 1", "x * 1e3",
       "x * 0.5 > 1", "convert_int(x * 0.5)", "x * 0.1 + 0.5", "w[i] ? 1.0 : 2.0"},
      longs);
  expect_none(floats, {"x", "fabs(x)", "x * 255"}, longs);
  expect_none(ints, {"x * 0.5"}, floats);
  expect_none(ints, {"x * 0.5"});
  expect_warnings(ints, {{"x * 0.5", "stored as int"}}, ints);
}

TEST(warnings, of_other_notation) {
  expect_warnings(ints, {{"x ^ 2 > 4", "write x * x"},
                         {"x < 10^6", "write 1e6"},
                         {"x == 010", "means 8; write 10"},
                         {"x == 1 || 2", "write x == 1 || x == 2"}});
  expect_warnings(floats, {{"x == NAN", "write isnan(x)"},
                           {"NAN != x", "write !isnan(x)"},
                           {"x > 1/2", "gives 0; write 1.0 / 2"},
                           {"pow(x, 3 / 2) > 1", "gives 1"}});
  expect_none(ints, {"x ^ 1", "ids[i ^ 2]", "(x ^ 2) & 3", "x == 07", "x == 0644", "x & 017",
                     "x * 1 / 2", "x > 7 / 2", "x > 0 ? x : NAN"});
}

TEST(warnings, are_not_given_for_what_cannot_be_judged) {
  expect_none(ints, {"", "x >", "0 < x < 1)", "x = 1", "x ++ 1", "\"", "x.", "(int)", "sizeof"});
  EXPECT_TRUE(expression::verbatim("0 < x < 1").warnings(ints).empty());
  const auto with_source = [](const char* text, const char* source) {
    return expression(text).with_source(source).warnings(ints).size();
  };
  EXPECT_EQ(with_source("abs(x) - 3 < 0", "#define abs(v) ((v) < 0 ? -(v) : (v))"), 0U);
  EXPECT_EQ(with_source("APPLY((x, 1))", "#define APPLY(pair) max pair"), 0U);
  EXPECT_EQ(with_source("abs(x) - 3 < 0", "int f(int v) { return abs(v); }"), 1U);
  EXPECT_EQ(with_source("~odd(x)", "bool odd(int v) { return v & 1; }"), 1U);
  EXPECT_EQ(with_source("0 < x < 1", "} struct { ( /* typedef"), 1U);
}

TEST(warnings, bear_the_longest_expressions) {
  std::string text = "0 < x < 1";
  for (int k = 0; k < 4000; ++k) text += "+x";
  const auto found = expression(text).warnings(ints, ints);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_LT(found[0].size(), 500U);
}

TEST(names, are_numbers_where_a_pointer_makes_no_sense) {
  for (const char* text : {"t",
                           "x > t",
                           "(t) == x",
                           "x - t",
                           "t + 1 > x",
                           "x * t",
                           "-t",
                           "!t",
                           "t ? 1 : 0",
                           "w[t]",
                           "x > 0 ? t : 0",
                           "fmax(x, t)",
                           "(float)t",
                           "x && t",
                           "t.low < x",
                           "f(x) > t",
                           "f(t * 2)",
                           "t[0] > t",
                           "vload4(t, w).x",
                           "t > u",
                           "(x)*t",
                           "convert_int(t)"})
    EXPECT_TRUE(expression(text).uses_as_number("t")) << text;
  for (const char* text : {"x",
                           "t[i]",
                           "*t",
                           "*(t + i)",
                           "*(i + t - 1)",
                           "(t + 1)[i]",
                           "i[t]",
                           "t->m",
                           "x.t",
                           "tt > 0",
                           "vload4(i, t).x",
                           "f(t)",
                           "f(t + 1, x)",
                           "(x ? t : u)[i]",
                           "((global const int*)t)[i]",
                           "sizeof(t)",
                           "find(t, x) - t",
                           "find(t, x) != t + n",
                           "t + i < t + n",
                           "&t[i] - t",
                           "(real)*t",
                           "x // t",
                           "x > t)"})
    EXPECT_FALSE(expression(text).uses_as_number("t")) << text;
}

}  // namespace
}  // namespace lanepack::test
