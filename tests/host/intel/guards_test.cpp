// The user's arithmetic as Intel's GPU compiler leaves it. Each pattern that
// host/src/expression/guards.hpp lists is first seen to go wrong without the guards.
#include <regex>

#include "host/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

struct pattern {
  const char* item;
  const char* text;  // In `x` and `y`.
  const char* line;  // A regular expression.
};

// Each with a line of its faulty code.
constexpr pattern patterns[] = {
    {"float", "x + 273.15f >= 300", "fcmp .*0x403AD99A00000000"},
    {"float", "x < y ? x : y", R"(sel .*\(lt\).*:f )"},
    {"float", "x > y ? x : y", R"(sel .*\(g[te]\).*:f )"},
    {"float", "x * (1 - y) + 3 * y", "fsub float 3.0"},
    {"float", "0 - x", "fsub float 0.0"},
    {"int", "popcount(x | -x)", "llvm.cttz"},
    {"long", "((x) & ((x) - 1)) == 0", "llvm.ctpop.i64"},
};

bool has_line(const engine& on, const pattern& tried, const expression& transform) {
  const type item(tried.item);
  const buffer memory = on.allocate(3000 * item.size());
  const span all(memory, item);
  transform_if(on, all.subspan(0, 1000), all.subspan(1000, 1000),
               transform.with("w", all.subspan(2000, 1000)), "1")
      .wait();
  const std::regex wanted(tried.line);
  const auto lines = take_dumped_lines();
  return std::any_of(lines.begin(), lines.end(),
                     [&](const std::string& line) { return std::regex_search(line, wanted); });
}

TEST(intel_guards, break_each_pattern_in_strings_and_in_sources) {
  const engine guarded = trusting_engine();
  const engine unguarded = trusting_engine();
  unguarded.detail_state().described.version = "OpenCL 3.0";
  for (const pattern& each : patterns) {
    const std::string text = std::regex_replace(each.text, std::regex("\\by\\b"), "w[i]");
    const std::string function = std::regex_replace(
        std::string("T f(T x, T y) { return ") + each.text + "; }", std::regex("T"), each.item);
    EXPECT_TRUE(has_line(unguarded, each, text)) << text;
    EXPECT_FALSE(has_line(guarded, each, text)) << text;
    EXPECT_FALSE(has_line(guarded, each, expression("f(x, w[i])").with_source(function))) << text;
  }
}

TEST(intel_guards, leave_no_negation_to_become_a_sign_on_an_operand) {
  const pattern negation{"short", "(short)-x / 3", "sub i16 0, "};
  const engine on = trusting_engine();
  EXPECT_FALSE(has_line(on, negation, negation.text));
  on.detail_state().described.version = "OpenCL 3.0";
  EXPECT_TRUE(has_line(on, negation, "(short)-x / 5"));
}

TEST(intel_guards, a_product_with_the_reciprocal_is_corrected_to_the_quotient) {
  const pattern correction{"float", "f(x)", "llvm.fma.f32.*-4.1"};
  const auto quotient =
      expression(correction.text).with_source("float f(float x) { return x / 41; }");
  EXPECT_TRUE(has_line(trusting_engine(), correction, quotient));
  const engine unasked = trusting_engine();
  unasked.detail_state().described.exact_float_division = false;
  EXPECT_FALSE(has_line(unasked, correction, quotient));
}

}  // namespace
}  // namespace lanepack::detail
