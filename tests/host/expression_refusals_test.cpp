// Expressions that are refused, and the words for it.
#include <functional>

#include "expression/complaint.hpp"
#include "expression/reach.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

std::string refusal(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const error& refused) {
    return refused.what();
  }
  return "not refused";
}

#define EXPECT_SAYS(words, message) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, message)

TEST(tables, are_refused_as_numbers) {
  const engine& e = default_engine();
  const device_array<int> input(e, iota(10));
  for (const expression& text : {expression("x > t"), expression::verbatim("t + 1 == x")})
    EXPECT_SAYS("write t[i]", refusal([&] { count_if(e, input, text.with("t", input)); }));
}

TEST(tables, are_refused_if_an_algorithm_would_read_past_them) {
  const engine& e = default_engine();
  const device_array<int> input(e, iota(10));
  const device_array<int> output(e, {}, 10);
  const span nine = input.items().first(9);
  const auto entry = expression("t[i]").with("t", nine);
  const auto sum = operation::plus().of(entry);
  const span made = span::generated(type_of<int>(), 10, entry);
  const std::vector<std::function<void()>> attempts{
      [&] { copy_if(e, input, output, entry); },
      [&] { copy_if(e, made, output, "1"); },
      [&] { copy_if(e, input.items().transformed(type_of<int>(), entry), output, "1"); },
      [&] { reduce(e, input, 0, sum); },
      [&] { inclusive_scan(e, input, output, sum); },
      [&] {
        inclusive_scan_by_key(e, input, {input, output}, sum);
      },
      [&] {
        scan_into(e, input, {output, entry}, 0, operation::plus());
      },
      [&] {
        scan_into(e, input, {output, "x", entry}, 0, operation::plus());
      },
      [&] { take(e, input, made, output); }};
  for (const auto& attempt : attempts) {
    EXPECT_SAYS("'t[i]' reads past the end of the table 't', which has 9 entries, for 10 items",
                refusal(attempt));
  }
  EXPECT_SAYS("for 9 items numbered from 1",
              refusal([&] { copy_if(call(e).first_index(1), nine, output, entry); }));
  EXPECT_SAYS("for 2 items numbered from 8", refusal([&] { count_if(e, made.subspan(8), "x"); }));
  EXPECT_TRUE(output.holds({}));
}

TEST(tables, may_be_short_where_only_the_device_knows_what_is_read) {
  const engine& e = default_engine();
  const device_array<int> input(e, iota(10));
  const device_array<int> output(e, {}, 10);
  const device_array<cl_ulong> length(e, std::vector<cl_ulong>{5});
  const auto entry = expression("t[i]").with("t", input.items().first(5));
  EXPECT_EQ(count_if(call(e).length_from(length), input, entry).count(), 4U);
  EXPECT_EQ(count_if(e, input.items().first(5), entry).count(), 4U);
  EXPECT_EQ(count_if(call(e).first_index(9), input.items().first(0), entry).count(), 0U);
  EXPECT_EQ(transform_if(e, input, output, entry, "x < 5").count(), 5U);
  take(e, span::generated(type_of<int>(), 100, entry), input.items().first(5), output).wait();
  EXPECT_TRUE(output.holds(iota(5)));
}

TEST(tables, are_too_short_only_if_the_read_is_sure) {
  const device_array<int> ten(default_engine(), iota(10));
  const auto check = [&](const expression& text, std::uint64_t count) {
    return refusal([&] { detail::require_long_tables(text.with("t", ten), 0, count); });
  };
  for (const auto& [text, most] :
       std::vector<std::pair<const char*, std::uint64_t>>{{"t[i] > 0 && i < 5", 10},
                                                          {"f(t[ (i) ])", 10},
                                                          {"*(t + i)", 10},
                                                          {"t[i + 1] > x", 9},
                                                          {"t[2 * i + 1]", 5},
                                                          {"(t + 3)[i - 1]", 8},
                                                          {"u[t[i]]", 10},
                                                          {"t[i] ? 1 : 0", 10}}) {
    EXPECT_EQ(check(text, most), "not refused") << text;
    EXPECT_SAYS("past the end", check(text, most + 1));
  }
  for (const expression& text : std::vector<expression>{
           "i < n && t[i] > 0", "i < 5 ? t[i] : 0", "i >= 5 || t[i]", "t[i % 10]", "t[i / 2]",
           "t[min(i, 9ul)]", "t[x] + i", "t[i - n]", "sizeof t[i]", "f(&t[i])", "x.t[i]",
           expression("t[i]").with("i", 3),
           expression("IF(i < 5, t[i])").with_source("#define IF(c, v) (c ? v : 0)")})
    EXPECT_EQ(check(text, 20), "not refused") << text.text();
}

TEST(complaints, of_a_real_compiler_are_reworded) {
  const engine& e = default_engine();
  const device_array<int> input(e, iota(10));
  EXPECT_EQ(refusal([&] { count_if(e, input, "isnan(x)"); }),
            "the predicate 'isnan(x)' does not compile: isnan is for floats, and 'x' is an int, "
            "which is never NaN or infinite; leave the test out");
  if (e.detail_state().described.fp64) {
    EXPECT_SAYS("write min((double)x, 0.5)", refusal([&] { count_if(e, input, "min(x, 0.5)"); }));
  }
  EXPECT_SAYS("'//' starts a comment", refusal([&] { count_if(e, input, "(x // 2) == 1"); }));
}

TEST(complaints, name_the_cause_and_the_spelling) {
  const type row("row", 8, "typedef struct { int id; float fare; } row;");
  const type& ints = type_of<int>();
  const type& floats = type_of<float>();
  const auto expect = [](const type& item, const char* text, const char* blamed,
                         const char* words) {
    const auto source = expression(text).with("t", span(nullptr, type_of<int>())).with("n", 1);
    EXPECT_SAYS(words, detail::reword(blamed, source, item, {"x"}));
  };
  expect(ints, "sqrt(x + 1) > 2", "'_cl_sqrt'", "write sqrt((float)(x + 1))");
  expect(ints, "floor(x / 2)", "'floor'", "whole already");
  expect(ints, "fabs(x) > n", "'fabs'", "write abs(x)");
  expect(ints, "max(i, 1)", "'max'", "'i' is a ulong and '1' is an int; write max(i, (ulong)1)");
  expect(ints, "x.foo", "", "'x' is an int, a plain number with no member 'foo'");
  expect(ints, "x > n[i]", "", "'n' is an int, not a table");
  expect(ints, "fabs(x) > 1 && y", "undeclared identifier 'y'", "undeclared identifier 'y'");
  expect(floats, "abs(x) > 1", "'abs'", "write fabs(x)");
  expect(floats, "x % 2 == 0", "", "write fmod(x, 2)");
  expect(floats, "x & 1", "", "& is for integers, and 'x' is a float");
  expect(floats, "x ^ 2", "", "write pow(x, 2)");
  expect(floats, "t[x]", "", "write t[(long)x]");
  expect(row, "x.fair > 1", "no member named 'fair' in 'row'", "it has id, fare");
  expect(row, "x['fare'] > 1", "", "one of its members: id, fare");
  expect(floats, "x if x > 0 else 0", "", "c ? a : b");
  expect(floats, "(x > 0) == True", "", "write true");
  expect(floats, "x is None", "", "isnan(x)");
  expect(floats, "x != nan", "", "write NAN");
  expect(floats, "x < np.inf", "", "write INFINITY");
  expect(floats, "int(x) > 1", "", "write (int)x");
}

}  // namespace
}  // namespace lanepack::test
