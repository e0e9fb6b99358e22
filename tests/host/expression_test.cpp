// What expressions mean. tests/host/cli compares more of them with NumPy.
#include <cmath>
#include <limits>

#include "expression/translate.hpp"
#include "host/verdicts.hpp"

namespace lanepack::test {
namespace {

template <class T, class Value = T>
void expect_verdicts(const engine& e, const std::vector<T>& items,
                     const std::vector<verdict>& verdicts, Value bound = {},
                     const std::optional<span>& table = {}) {
  expression names("");
  if constexpr (std::is_arithmetic_v<Value>) names = names.with("t", bound);
  if (table) names = names.with("w", *table);
  test::expect_verdicts(e, device_array<T>(e, items), names, verdicts);
}

TEST(expressions, compare_unsigned_items_with_any_constant) {
  expect_verdicts<cl_ulong>(default_engine(), {0, 5, (1ULL << 53) + 1, ~0ULL},
                            {{"x > -1", "1111"},
                             {"-1 == x", "0000"},
                             {"(x) <= (+5)", "1100"},
                             {"x < 4.5", "1000"},
                             {"x == 18446744073709551615", "0001"},
                             {"x < 18446744073709551616", "1111"},
                             {"x == 9007199254740992.0", "0010"},
                             {"x != NAN", "1111"},
                             {"x < 1e999", "1111"},
                             {"x == 05", "0100"}});
}

TEST(expressions, compare_signed_items_and_respect_precedence) {
  expect_verdicts<int>(default_engine(), {INT32_MIN, -1, 0, 7},
                       {{"x < 0x80000000", "1111"},
                        {"fabs(x) > 0.5", "1101"},
                        {"fabs(x) >= 2147483648", "1000"},
                        {"x > -0.5", "0011"},
                        {"x > 3 + 5", "0000"},
                        {"1 + x > 0", "0011"},
                        {"(uint)x > 7", "1100"},
                        {"x & 1 == 1", "0101"},
                        {"x < 0 == x < 7", "1101"},
                        {"x > 0u", "1101"},
                        {"x /* > 9 */ > 6", "0001"}});
}

TEST(expressions, round_a_constant_to_half) {
  expect_verdicts<half>(
      default_engine(), {{0x2e66}, {0x7c00}, {0x0001}},
      {{"x == 0.1", "100"}, {"x == 0.1f", "000"}, {"x == 70000", "010"}, {"x == 5e-8", "001"}});
}

template <class T>
void expect_ieee_comparisons(const engine& e) {
  using limits = std::numeric_limits<T>;
  const T least = limits::denorm_min();
  expect_verdicts<T>(e, {-limits::infinity(), -least, T(-0.0), least, T(0.1), limits::quiet_NaN()},
                     {{"x > 0", "000110"},
                      {"x == 0", "001000"},
                      {"x != 0", "110111"},
                      {"x > 0.1", "000000"},
                      {"0.1 <= x", "000010"},
                      {"fabs(x) > 0", "110110"},
                      {"x <= -INFINITY", "100000"},
                      {"x < t", "111000"},
                      {"fabs(x) == t", "010100"},
                      {"x != x", "000001"}},
                     least);
}

TEST(expressions, compare_floats_alike_where_subnormals_are_flushed) {
  expect_ieee_comparisons<float>(default_engine());
  const engine flushing = engine_with();
  flushing.detail_state().described.float_subnormals = false;
  flushing.detail_state().programs.extra_options = " -cl-denorms-are-zero";
  expect_ieee_comparisons<float>(flushing);
  expect_verdicts<float>(flushing, {1, 3, 0x1p-140F}, {{"x * 2 > 4", "010"}, {"x > 0", "111"}});
}

TEST(expressions, compare_doubles_alike_without_fp64) {
  expect_ieee_comparisons<double>(default_engine());
  expect_ieee_comparisons<double>(without_fp64());
}

TEST(expressions, compare_anything_with_a_double_without_fp64) {
  const engine e = without_fp64();
  const device_array<double> weights(e, {0, 0.5, 1, 1.25, NAN, -2});
  expect_verdicts<int>(e, iota(6),
                       {{"x > t", "000001"},
                        {"-t <= x - 5", "011111"},
                        {"t == 4.5", "111111"},
                        {"x * 1.5f < fabs(t)", "111000"},
                        {"w[x] > 1", "000100"},
                        {"w[5 - x] != w[5 - x]", "010000"},
                        {"fabs(w[x]) >= x", "100000"},
                        {"w[x > t] == 0.5", "000001"}},
                       4.5, weights.items());
}

TEST(expressions, reach_the_bits_of_a_double_with_or_without_fp64) {
  for (const engine& e : {default_engine(), without_fp64()}) {
    expect_verdicts<double>(e, {-0.0, 0, 1.5, -2},
                            {{"as_ulong(x) >> 63", "1001"},
                             {"as_ulong(x) == as_ulong(t)", "0010"},
                             {"as_double(as_ulong(x) ^ 1UL << 63) > t", "0001"}},
                            1.5);
  }
}

/// Edge values and random ones must become the bits that the host makes of them.
template <class T>
void expect_widened(std::vector<T> items) {
  using limits = std::numeric_limits<T>;
  items.insert(items.end(), {0, 1, limits::max(), limits::lowest(), limits::denorm_min()});
  trial random(default_engine(), 0, 1);
  while (items.size() < 500) {
    const T item = random.random_bits<T>();
    if (!std::isnan(item)) items.push_back(item / static_cast<T>(1ULL << items.size() % 30));
  }
  const engine e = without_fp64();
  const device_array<double> output(e, {}, items.size());
  transform_if(e, device_array<T>(e, items), output, "x", "1").wait();
  EXPECT_TRUE(output.holds({items.begin(), items.end()}));
}

TEST(expressions, give_doubles_without_fp64) {
  constexpr cl_long tie = (1LL << 53) + 1;
  expect_widened<cl_long>({tie, tie + 2, -tie, 4 * tie + 1});
  expect_widened<cl_ulong>({~0ULL - 1023, ~0ULL - 1024});
  expect_widened<float>({-0.0F, INFINITY, -INFINITY, 0x1.8p-140F, 0x1p-126F});
}

TEST(expressions, see_the_macros_of_their_sources_and_our_kernels_do_not) {
  const expression within =
      expression("x < size && x > max - k")
          .with_source("#undef max\n#define max 5\n#define k 4\n#define size 4");
  const device_array<int> input(default_engine(), iota(10));
  for (const engine& e : {default_engine(), engine_with({"emulated", 8})}) {
    EXPECT_EQ(count_if(e, input, within).count(), 2U);
    EXPECT_EQ(reduce(e, input, 0, operation::plus().of(within)).as<int>(), 2);
  }
}

TEST(expressions, may_bring_the_definition_of_their_items) {
  const device_array<int> input(default_engine(), iota(10));
  const span items(input.items().memory(), type("wrapped", 4, ""), input.items().byte_offset(), 10);
  const auto odd =
      expression("x.number & 1").with_source("typedef struct { int number; } wrapped;");
  EXPECT_EQ(count_if(default_engine(), items, odd).count(), 5U);
}

TEST(expressions, do_not_contract_and_keep_literals_in_float) {
  // Fused, (1 + 2^-12)^2 - 1 would keep its 2^-24.
  expect_verdicts<float>(default_engine(), {1 + 0x1p-12F},
                         {{"x * x - t == 0x1p-11", "1"}, {"sizeof(0.1) == 4", "1"}}, 1.0F);
}

TEST(expressions, are_refused_where_the_device_cannot_mean_them) {
  const detail::description lacking;
  const auto translate = [&](const expression& text, const type& item) {
    return detail::translate(text, item, {"x"}, lacking);
  };
  EXPECT_THROW(translate("sin(x) > 1", type_of<double>()), error);
  const span doubles(nullptr, type_of<double>());
  for (const char* text : {"exp(x * 0.1)", "f(w)", "f(t)", "N * t", "TWICE > 1",
                           "convert_int_sat(t)", "((double2)(t, t)).x", "vload2(0, w).x"}) {
    const expression named =
        expression(text)
            .with("t", 1.0)
            .with("w", doubles)
            .with_source("#define N 1 + 2\n#define ONCE t\n#define TWICE (2 * ONCE)");
    EXPECT_THROW(translate(named, type_of<int>()), error) << text;
  }
  EXPECT_EQ(translate(expression::verbatim("x*2>1"), type_of<float>()), "( x * 2 > 1 )");
}

std::string repeated(const std::string& part, size_t times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

TEST(expressions, have_limits_that_the_compiler_can_bear) {
  const device_array<int> input(default_engine(), iota(10));
  const std::string longest = repeated("!", 200) + "x" + repeated("+x", 3995);
  EXPECT_EQ(count_if(default_engine(), input, longest).count(), 9U);
  const auto refusal = [&](const std::string& text) -> std::string {
    try {
      count_if(default_engine(), input, text);
    } catch (const build_error& refused) {
      return refused.what();
    }
    return {};
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "more than 8192 tokens", refusal(longest + "+x"));
  for (const char* level : {"!", "- ", "(int)", "(int)-", "sizeof ", "x ? 1 : "})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "more than 200 levels",
                        refusal(repeated(level, 201) + "x"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "200 levels",
                      refusal(repeated("(", 201) + "x" + repeated(")", 201)));
}

TEST(expressions, cannot_be_anything_else) {
  for (const char* text : {"", " // x", "x; return 1", "x) + (1", "(x]", "x = 1", "x /* y",
                           "x\n#define y", "\"x\"", "x \\", "x \xe2\x89\xa5 1", "'"}) {
    EXPECT_THROW(detail::translate(text, type_of<int>(), {"x"}, {}), error) << text;
  }
}

}  // namespace
}  // namespace lanepack::test
