// The guards for Intel's GPUs change no value, on any device. tests/host/intel has their effect.
#include "expression/guards.hpp"

#include "host/arithmetic/formulas.hpp"

namespace lanepack::test {
namespace {

std::string with_guards(const char* role, const char* text, const char* items = "float") {
  return detail::guarded({{"settings", items}, {role, text}}).at(role);
}

constexpr const char* guarded_source = R"(
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define THREE (4 - 1)
#define NEGATED(a, b) -a
enum { two = THREE - 1 };
typedef struct __attribute__((packed)) { float parts[THREE - 1]; } pair;
constant float halves[2] = {1 - 0.5f, 2 > 1};
#if THREE - 1 > 0
float mixed(float x, global const float* w) {
  const int size = THREE - 1;
  float both[size];
  both[0] = (float)-x;  // x < 0
  both[1] = 2 * NEGATED(x, 0);
  switch (sizeof(pair) - 7) {
    case THREE - 2: break;
    default: return 0;
  }
  global const float* end = &w[1];
  if (end - w != 1 || w == 0 || !(w < end) || ((size_t)&w[0] & -(size_t)w) == 0) return 0;
  return LESSER(both[0], *w) + (both[1] - halves[0]) * (-1 + '<' - '<' + popcount(two | -two));
}
#endif
)";

TEST(guards, change_no_value_and_leave_constants_constant) {
  const std::string guarded = with_guards("sources", guarded_source);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "((a)  + lpk_unknown_zero() <", guarded);
  const auto mixed = [](float x, float w) {
    const volatile float product = (2 * -x - 0.5F) * 30;
    return (-x < w ? -x : w) + product;
  };
  expect_formulas<float, float>(default_engine(),
                                operands_from<float>({0, -0.0F, 1, -2.5F, INFINITY, NAN}, 0),
                                {{"mixed(x, w + i)", mixed}}, guarded);
}

TEST(guards, keep_away_from_vectors_of_narrow_integers) {
  for (const char* text : {"any(x > (uchar)3) ? 0.5f : 1", "convert_float4((uchar)0 - x)"})
    EXPECT_EQ(with_guards("transform", text, "uchar4"), text);
  const char* bright = "x.x * 0.3f + 16 > 100";
  EXPECT_NE(with_guards("predicate", bright, "uchar4"), bright);
}

TEST(guards, keep_the_sign_of_a_rounded_zero) {
  const engine& e = default_engine();
  expect_formulas<float, float>(e, operands_from<float>({-0.0F, -0.25F, 2.5F}, 0),
                                {{"round(x)", [](float x, float) { return std::round(x); }},
                                 {"ceil(x)", [](float x, float) { return std::ceil(x); }}},
                                "#include \"numbers/signed_zeros.h\"");
}

TEST(guards, cost_the_usual_expressions_nothing) {
  for (const char* text : {"x > t", "x > -0.5f && x < 2", "a + b", "x * 2"})
    EXPECT_EQ(with_guards("predicate", text), text);
  for (const char* text : {"x - 1 > t ? x : t", "(x & 7) == t - 1", "x & t"})
    EXPECT_EQ(with_guards("predicate", text, "int"), text);
  EXPECT_NE(with_guards("comparison", "a < b"), "a < b");
}

}  // namespace
}  // namespace lanepack::test
