// Literals and comparisons where two kinds of number meet. NumPy 2 gives these answers.
#include <cmath>

#include "expression/translate.hpp"
#include "host/verdicts.hpp"

namespace lanepack::test {
namespace {

TEST(precision, of_the_index_survives_beside_float_items) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too many items for an interpreter";
  const span items = span::generated(type_of<float>(), 20'000'001, "1");
  EXPECT_EQ(count_if(default_engine(), items, "i < 2e7").count(), 20'000'000U);
}

void expect_exact_beside_floats(const engine& e, std::vector<verdict> more) {
  const device_array<double> w(e, {0.100000001, 0.1, 1.0 / 3});
  const device_array<int> k(e, {16777217, 16777216, -16777217});
  const device_array<cl_short> s(e, {100, 101, -1});
  const auto names =
      expression("")
          .with("w", w)
          .with("k", k)
          .with("s", s)
          .with("d", 0.1)
          .with("n", cl_long{16777217})
          .with("minus", -1)
          .with_source("#define AT (i - 19999999)")
          .with_source(more.empty() ? ""
                                    : "typedef struct { float f; double d; } pair;"
                                      "pair both(double d) { pair p = {d, d}; return p; }");
  more.insert(more.end(), {{"i < 2e7", "100"},
                           {"2e7 == i", "010"},
                           {"i >= 2e7 + 1", "001"},
                           {"i > -1", "111"},
                           {"i > minus", "111"},
                           {"k[AT] > 16777216.0", "100"},
                           {"s[AT] < 100.000001", "101"},
                           {"n > 16777216.5", "111"},
                           {"w[AT] > 0.1", "101"},
                           {"w[AT] == 1.0 / 3", "001"},
                           {"-(0.05 + 0.05) == -w[AT]", "010"},
                           {"d == 0.1", "111"},
                           {"x < n", "111"},
                           {"x > k[AT]", "001"},
                           {"x == 0.1", "100"},
                           {"(x == 0.1 ? i : 0) == 19999999.0", "100"}});
  expect_verdicts(call(e).first_index(19'999'999),
                  device_array<float>(e, {0.1F, 0x1p24F, -0x1p24F}), names, more);
}

TEST(precision, of_a_literal_is_that_of_its_neighbour) {
  if (!default_engine().detail_state().described.fp64) GTEST_SKIP() << "the device has no fp64";
  expect_exact_beside_floats(default_engine(), {{"(double)x * 0.1 == (double)x * d", "111"},
                                                {"(double)0.1 == d", "111"},
                                                {"w[AT] - 0.1 == 0", "010"},
                                                {"fmin(w[AT], 0.1) == d", "111"},
                                                {"d * sqrt(2.0) == d * M_SQRT2", "111"},
                                                {"(x > 1 ? 0.1 : 0.2) == d", "010"},
                                                {"both(w[AT]).d > 0.1", "101"},
                                                {"both(0.1).d == d", "111"},
                                                {"both(d).f == 0.1", "111"},
                                                {"i * 0.5 < 1e7", "100"},
                                                {"k[AT] - 0.5 > 16777216", "100"},
                                                {"x * (i - 2e7) < 0", "101"},
                                                {"fmax(x, i - 2e7) == 1", "001"},
                                                {"sizeof(i + 0.5) == 4", "111"},
                                                {"i == (long)20000001.0", "001"}});
}

TEST(precision, needs_no_fp64_for_comparisons) { expect_exact_beside_floats(without_fp64(), {}); }

TEST(precision, of_a_literal_is_that_of_bfloat16_items) {
  const engine& e = default_engine();
  expect_verdicts(
      e, device_array<bfloat16>(e, {{0x3dcd}, {0x4380}, {0x0001}}), "",
      {{"x == 0.1", "100"}, {"x > 0.1", "010"}, {"x == 0.1f", "000"}, {"fabs(x) == 257", "010"}});
}

TEST(precision, keeps_the_sign_of_what_is_compared_with_unsigned_items) {
  const engine e = without_fp64();
  const device_array<int> k(e, {-1, 5, -294967296});
  const device_array<cl_ulong> u(e, {0, 5, ~0ULL});
  const auto names = expression("")
                         .with("t", -1)
                         .with("c", cl_char{-1})
                         .with("l", cl_long{-1})
                         .with("mask", -4)
                         .with("k", k)
                         .with("u", u);
  expect_verdicts(e, device_array<cl_uint>(e, {0, 5, 4'000'000'000}), names,
                  {{"x > t", "111"},
                   {"t >= x", "000"},
                   {"x > c", "111"},
                   {"x == k[i]", "010"},
                   {"k[i] < x", "101"},
                   {"x / 2 + 1 > t - 1", "111"},
                   {"x <= -t", "100"},
                   {"u[i] != l", "111"},
                   {"l < u[i]", "111"},
                   {"i <= k[i]", "010"},
                   {"u[i] > -1", "111"},
                   {"abs(k[i]) > t", "111"},
                   {"i < 1.5", "110"},
                   // These work on bits, and mean what C says.
                   {"u[i] == -1", "001"},
                   {"x == (uint)k[i]", "011"},
                   {"as_uint(k[i]) == k[i]", "111"},
                   {"x - 1 == t", "100"},
                   {"((x | mask) & mask) == mask", "111"}});
}

TEST(precision, compares_integers_with_floats_as_doubles_do) {
  const engine e = without_fp64();
  constexpr size_t size = 4000;
  trial random(e, 0, 1);
  std::vector<cl_ulong> numbers{~0ULL, 1ULL << 63, (1ULL << 63) - 1, 0x7fffffff, 0x80000000, 0};
  while (numbers.size() < size) {
    // A float, and then what a double may or may not hold.
    const cl_ulong coarse = random.random_bits<cl_ulong>() >> 40 << random.draw() % 41;
    const cl_ulong nudged = coarse + (1ULL << random.draw() % 12) + random.draw() % 3 - 2;
    numbers.push_back(random.draw() % 2 == 0 ? nudged : 2 * coarse - nudged);
  }
  std::vector<float> floats;
  std::vector<verdict> verdicts;
  const auto add = [&](const std::string& name, auto zero) {
    std::vector<decltype(zero)> integers(numbers.begin(), numbers.end());
    for (size_t k = floats.size(), end = k + size / 4; k < end; ++k)
      floats.push_back(k % 50 == 49 ? NAN : static_cast<float>(integers[k]));
    verdicts.insert(verdicts.end(), {{name + "[i] < x", ""}, {"x == " + name + "[i]", ""}});
    return integers;
  };
  // Each type's quarter of the floats is nearest to its integers, and starts with the extremes.
  for (size_t k = size / 4; k < size; k += size / 4) std::copy_n(&numbers[0], 6, &numbers[k]);
  const auto ulongs = add("ulongs", cl_ulong{});
  const auto longs = add("longs", cl_long{});
  const auto uints = add("uints", cl_uint{});
  const auto ints = add("ints", cl_int{});
  for (size_t k = 0; k < size; ++k) {
    size_t at = 0;
    for (const double integer : {static_cast<double>(ulongs[k]), static_cast<double>(longs[k]),
                                 static_cast<double>(uints[k]), static_cast<double>(ints[k])}) {
      verdicts[at++].second += integer < floats[k] ? '1' : '0';
      verdicts[at++].second += integer == floats[k] ? '1' : '0';
    }
  }
  const device_array<cl_ulong> a(e, ulongs);
  const device_array<cl_long> b(e, longs);
  const device_array<cl_uint> c(e, uints);
  const device_array<cl_int> d(e, ints);
  expect_verdicts(
      e, device_array<float>(e, floats),
      expression("").with("ulongs", a).with("longs", b).with("uints", c).with("ints", d), verdicts);
}

std::string translated(const expression& text, const type& item,
                       const type& result = type_of<int>()) {
  detail::description device;
  device.fp64 = device.float_subnormals = true;
  return detail::translate(text.with("n", 1).with("t", 1.0F).with("d", 1.0), item, {"x"}, device,
                           result);
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

TEST(precision, brings_no_doubles_where_floats_do) {
  const type& floats = type_of<float>();
  for (const char* text :
       {"x > 0.1", "x * 0.1 > t", "i < 2e7", "x > n", "x > n * 0.1 - 1", "d > 0.5", "i * 0.1",
        "x / (i + 0.5)", "sin(i % 100 * 0.1)", "x > 0 ? 0.1 : 0.2"})
    EXPECT_FALSE(has(translated(text, floats, floats), "double")) << text;
  EXPECT_TRUE(has(translated("x > 0 ? 0.1 : 0.2", floats, type_of<double>()), "double"));
}

TEST(precision, leaves_alone_what_is_right_or_verbatim_or_unknown) {
  EXPECT_EQ(translated("x > n && i % 2 == x", type_of<cl_uchar>()), "( x > n && i % 2 == x )");
  EXPECT_EQ(translated("x > n && x < d", type_of<int>()), "( x > n && x < d )");
  EXPECT_EQ(translated("x > t", type_of<cl_short>()), "( x > t )");
  EXPECT_EQ(translated("f(x) > n", type_of<cl_uint>()), "( f ( x ) > n )");
  EXPECT_EQ(translated(expression("x > n").with_source("#define n 1"), type_of<cl_uint>()),
            "( x > n )");
  EXPECT_EQ(translated(expression::verbatim("x > n || i < 2e7"), type_of<cl_uint>()),
            "( x > n || i < 2e7 )");
}

TEST(precision, follows_the_members_of_a_struct) {
  const type row("row", 24,
                 "typedef unsigned int key; typedef struct __attribute__((packed)) {"
                 "  key id, more[2]; /* int id; */ struct { int id; } inner; long sum; } row;");
  for (const char* text : {"x.id > n", "x.more[1] > x.inner.id", "i < x.sum", "x.sum > t"})
    EXPECT_TRUE(has(translated(text, row), "lpk_compare")) << text;
  for (const char* text : {"x.inner.id > n", "x.id > x.sum"})
    EXPECT_FALSE(has(translated(text, row), "lpk_compare")) << text;
}

}  // namespace
}  // namespace lanepack::test
