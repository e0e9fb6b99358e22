// The logarithms and powers that take the place of PoCL's, against those of long doubles.
#include <limits>

#include "device/quirks.hpp"
#include "host/arithmetic/formulas.hpp"

namespace lanepack::test {
namespace {

bool has_avx2() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

template <class T>
void expect_accurate(long double most_units) {
  const engine& e = default_engine();
  if (detail::pocl_version(e.detail_state().described) == 0 || !has_avx2())
    GTEST_SKIP() << "only PoCL's functions are replaced, and only with AVX2";
  using limits = std::numeric_limits<T>;
  auto [xs, ys] = operands_from<T>({0,
                                    -0.0,
                                    1,
                                    -1,
                                    2,
                                    -2,
                                    0.5,
                                    -0.5,
                                    3,
                                    -3,
                                    10,
                                    1000,
                                    1 + limits::epsilon(),
                                    1 / limits::epsilon() + 1,
                                    limits::denorm_min(),
                                    limits::min(),
                                    limits::max(),
                                    limits::infinity(),
                                    -limits::infinity(),
                                    limits::quiet_NaN()},
                                   20'000);
  // A power's error grows with its result's exponent, so half of the random ones span the range.
  for (size_t k = 400; k < xs.size(); k += 2)
    ys[k] = static_cast<T>(k % 199) / 199 * limits::max_exponent /
            std::log2(xs[k] = std::abs(xs[k + 1]));

  const std::pair<const char*, long double (*)(long double, long double)> functions[] = {
      {"log(x)", [](long double x, long double) { return std::log(x); }},
      {"log2(x)", [](long double x, long double) { return std::log2(x); }},
      {"log10(x)", [](long double x, long double) { return std::log10(x); }},
      {"log1p(x)", [](long double x, long double) { return std::log1p(x); }},
      {"pow(x, w[i])", [](long double x, long double y) { return std::pow(x, y); }}};
  std::string all;
  for (const auto& each : functions)
    all += "which == " + std::to_string(&each - functions) + " ? " + each.first + " : ";
  const device_array<T> items(e, xs), table(e, ys), output(e, {}, xs.size());
  for (const auto& each : functions) {
    const auto which = static_cast<int>(&each - functions);
    transform_if(e, items, output, expression(all + "x").with("w", table).with("which", which), "1")
        .wait();
    const std::vector<T> found = e.download<T>(output);
    for (size_t k = 0; k < xs.size(); ++k) {
      const long double exact = each.second(xs[k], ys[k]);
      const auto nearest = static_cast<T>(exact);
      const T unit = std::nextafter(std::abs(nearest), limits::infinity()) - std::abs(nearest);
      const bool may_differ = std::isfinite(nearest) && nearest != exact;
      ASSERT_TRUE(is_same_number(found[k], nearest) ||
                  (may_differ && std::abs(found[k] - exact) <= most_units * unit))
          << each.first << " of " << std::hexfloat << xs[k] << " and " << ys[k] << " is "
          << found[k] << ", not " << nearest;
    }
  }
}

TEST(logarithms, of_doubles_are_within_two_units_and_exact_where_they_can_be) {
  expect_accurate<double>(2);
}

TEST(logarithms, of_floats_are_within_one_unit_and_exact_where_they_can_be) {
  expect_accurate<float>(1);
}

}  // namespace
}  // namespace lanepack::test
