// What OpenCL leaves to the device in arithmetic on floats.
#include <cfloat>

#include "expression/translate.hpp"
#include "host/arithmetic/formulas.hpp"

namespace lanepack::test {
namespace {

/// Subnormals only where the device has them.
auto float_operands(size_t random_pairs) {
  const std::vector<float> edges{0,
                                 -0.0F,
                                 1,
                                 -1,
                                 41,
                                 3,
                                 2.5F,
                                 -300.5F,
                                 0x1p31F,
                                 -0x1.8p31F,
                                 0x1.000002p32F,
                                 0x1p63F,
                                 0x1.8p63F,
                                 0x1p64F,
                                 0x1.fffffep0F,
                                 FLT_MAX,
                                 FLT_MIN,
                                 0x3p-149F,
                                 INFINITY,
                                 -INFINITY,
                                 NAN};
  auto both = operands_from(edges, random_pairs);
  if (default_engine().detail_state().described.float_subnormals) return both;
  for (size_t k = 0; k < both.first.size(); ++k) {
    float& a = both.first[k];
    float& b = both.second[k];
    for (const float each : {a, b, a / b}) {
      if (std::fpclassify(each) == FP_SUBNORMAL) a = b = 1;
    }
  }
  return both;
}

TEST(floats, are_divided_with_correct_rounding_without_the_option) {
  const engine lacking = without_fp64();
  lacking.detail_state().described.exact_float_division = false;
  const auto quotient = [](float x, float w) { return x / w; };
  const auto root = [](float x, float) { return std::sqrt(x); };
  expect_formulas<float, float>(lacking, float_operands(50'000),
                                {{"x / w[i]", quotient},
                                 {"sqrt(x)", root},
                                 {"((float3)(x) / w[i]).z", quotient},
                                 {"sqrt((float4)(x)).w", root},
                                 {"x / 41 >= 1", [](float x, float) { return x / 41 >= 1; }}});
}

TEST(floats, get_the_helpers_only_on_a_device_without_the_option) {
  detail::description device;
  const auto helps = [&](const char* text) {
    return detail::translate(text, type_of<float>(), {"x"}, device).find("lpk_") !=
           std::string::npos;
  };
  for (const char* text : {"x / 41", "1 / x", "sqrt(x)"}) EXPECT_TRUE(helps(text)) << text;
  for (const char* text : {"x / 2", "x * (1.0 / 3)"}) EXPECT_FALSE(helps(text)) << text;
  device.exact_float_division = true;
  EXPECT_FALSE(helps("sqrt(x) / 41"));
}

TEST(floats, pass_over_a_nan_in_min_and_max) {
  const engine& e = default_engine();
  expect_verdicts(e, device_array<float>(e, {NAN, 1, 3}), "",
                  {{"min(2.0, x) == 2 && min(x, 2.0) == 2", "101"},
                   {"max(2.0, x) == 2 && max(x, 2.0) == 2", "110"}});
}

TEST(floats, become_the_integers_that_numpy_gives) {
  auto casts = casts_of<float>();
  casts.emplace_back("convert_short2((float2)(x)).y",
                     [](float x, float) { return static_cast<cl_short>(to_int(x)); });
  expect_formulas(default_engine(), float_operands(500), casts, source_of_casts);
}

TEST(floats, are_cast_alike_where_they_are_stored) {
  const engine& e = default_engine();
  const device_array<float> items(e, {0.5F, INFINITY, -1});
  const device_array<cl_ulong> output(e, {}, 3);
  transform_if(e, items, output, "x", "x").wait();
  EXPECT_TRUE(output.holds({0, 0, ~0ULL}));
}

}  // namespace
}  // namespace lanepack::test
