// Doubles on a device without fp64 give the answers of one with it.
#include <cfloat>
#include <numeric>

#include "expression/translate.hpp"
#include "host/arithmetic/formulas.hpp"

namespace lanepack::test {
namespace {

auto double_operands() {
  const std::vector<double> edges{
      0,        -0.0,       1,      -1,      0.1,      2.5,    -3.5,    0.49999999999999994,
      0x1p31,   0x1p52 + 1, 0x1p63, -0x1p63, 0x1.8p63, 0x1p64, DBL_MAX, 0x1p-1074,
      INFINITY, NAN};
  return operands_from(edges, 1000);
}

/// A device may flush the float.
double as_normal_float(double x) { return std::abs(x) < 1e-30 ? 0 : static_cast<float>(x); }

TEST(doubles, have_arithmetic_without_fp64) {
  using T = double;
  expect_formulas<T, T>(
      without_fp64(), double_operands(),
      {{"x + w[i]", std::plus<>()},
       {"x - *(w + i)", std::minus<>()},
       {"x * w[i]", std::multiplies<>()},
       {"x / ((global const double*)w)[i]", std::divides<>()},
       {"-x / 3 + M_PI", [](T x, T) { return -x / 3 + 3.141592653589793; }},
       {"fmod(x, w[i])", [](T x, T w) { return std::fmod(x, w); }},
       {"sqrt(x)", [](T x, T) { return std::sqrt(x); }},
       {"round(x)", [](T x, T) { return std::round(x); }},
       {"ceil(x) - rint(w[i])", [](T x, T w) { return std::ceil(x) - std::rint(w); }},
       {"fmax(fabs(x), 1)", [](T x, T) { return x == x ? std::max(std::abs(x), 1.0) : 1; }},
       {"x < w[i] ? x : -0.0", [](T x, T w) { return x < w ? x : -0.0; }},
       {"x && !w[i]", [](T x, T w) { return x != 0 && w == 0; }},
       {"isnan(x) + 2 * isinf(x)",
        [](T x, T) { return (x != x ? 1 : 0) + (std::isinf(x) ? 2 : 0); }},
       {"fabs(x) < 1e-30 ? 0 : (float)x", [](T x, T) { return as_normal_float(x); }},
       {"second(1, x)", [](T x, T) { return x; }}},
      "double second(double a, double b) { return b; }");
}

TEST(doubles, become_the_same_integers_with_or_without_fp64) {
  for (const engine& e : {default_engine(), without_fp64()})
    expect_formulas(e, double_operands(), casts_of<double>(), source_of_casts);
}

TEST(doubles, are_what_literals_need_without_fp64) {
  const engine e = without_fp64();
  expect_verdicts(e, device_array<int>(e, {1, 3, 16777217}), "",
                  {{"x * 0.1 == 0.30000000000000004", "010"}, {"x + 0.5 > 16777217", "001"}});
  expect_verdicts(call(e).first_index(19'999'999), device_array<float>(e, {1, 1, 1}), "",
                  {{"i * 0.5 < 1e7", "100"}, {"x * (i - 2e7) > 0", "001"}});
}

TEST(doubles, may_be_members_without_fp64) {
  const engine e = without_fp64();
  const device_array<double> numbers(e, {0.1, 7, 0.2, 7});
  const type row("row", 16, "typedef struct { double price, rest[1]; } row;");
  const span rows(numbers.items().memory(), row, numbers.items().byte_offset(), 2);
  expect_verdicts(
      e, rows, "",
      {{"x.price * 3 == 0.30000000000000004", "10"}, {"x.rest[0] / x.price > 50", "10"}});
  // The bits must never be taken for a number.
  for (const char* source : {"bool f(row r) { return r.price > 1; }",
                             "bool f(row r) { row made = {1, {2}}; return 1; }"})
    EXPECT_THROW(count_if(e, rows, expression("f(x)").with_source(source)), build_error) << source;
}

TEST(doubles, have_the_built_in_operators_without_fp64) {
  const engine e = without_fp64();
  // Every partial sum is exact, and too long for a float.
  std::vector<double> items(3000);
  for (size_t k = 0; k < items.size(); ++k) items[k] = static_cast<double>(k % 7) - 2 + 0x1p-30;
  std::vector<double> sums(items.size());
  std::partial_sum(items.begin(), items.end(), sums.begin());
  const device_array<double> input(e, items);
  const device_array<double> output(e, {}, items.size());
  inclusive_scan(e, input, output).wait();
  EXPECT_TRUE(output.holds(sums));
  EXPECT_EQ(reduce(e, input, 0.0, operation::minimum()).as<double>(), items[0]);
  const device_array<float> floats(e, {16777215, -16777213, 3});
  EXPECT_EQ(reduce(e, floats, 1.0, operation::multiplies()).as<double>(),
            16777215.0 * -16777213 * 3);
}

// A device that only poses as lacking would compile one.
TEST(doubles, never_reach_the_compiler_without_fp64) {
  const span table(nullptr, type_of<double>());
  for (const char* text : {"x * 0.1 + M_E", "(double)i / sqrt(t)", "convert_double(x) > w[0]",
                           "(double[]){0.5, t}[x > 0]", "(float)(t * sizeof(double))"}) {
    const std::string made = detail::translate(expression(text).with("t", 1.0).with("w", table),
                                               type_of<int>(), {"x"}, {});
    for (const char* trace : {"double", ".", "M_E"})
      EXPECT_EQ(made.find(trace), std::string::npos) << made;
  }
}

}  // namespace
}  // namespace lanepack::test
