#include "numbers/wide_number.hpp"

#include <gtest/gtest.h>

#include <cfloat>
#include <random>

#include "expression/constant.hpp"

namespace lanepack::detail {
namespace {

TEST(wide_number, agrees_with_64_bit_integers) {
  std::mt19937_64 random(1);
  const auto draw = [&] {
    const std::uint64_t bits = random() % 4 == 0 ? ~(random() % 5000) : random();
    return bits >> (random() % 2 == 0 ? 0 : random() % 64);
  };
  for (int trial = 0; trial < 100000; ++trial) {
    const std::uint64_t a = draw();
    const std::uint64_t b = draw() | 1;
    const wide_number x = a;
    const wide_number y = b;
    ASSERT_EQ(x.rounded(), static_cast<double>(a)) << a;
    ASSERT_EQ(wide_number(static_cast<std::int64_t>(a)).bits(), a);
    ASSERT_EQ(x < y, a < b) << a << " " << b;
    ASSERT_EQ((x + y).bits(), a + b) << a << " " << b;
    ASSERT_EQ((x - y).bits(), a - b) << a << " " << b;
    ASSERT_EQ((x * (b >> 28)).bits(), a * (b >> 28)) << a << " " << b;
    ASSERT_EQ((x / y).bits(), a / b) << a << " " << b;
    ASSERT_EQ((-x / y).bits(), 0 - a / b) << a << " " << b;
  }
}

TEST(wide_number, orders_integers_among_doubles) {
  const wide_number most = UINT64_MAX;
  EXPECT_TRUE(most < 0x1p64 && most + 1 == 0x1p64 && most > std::nextafter(0x1p64, 0));
  EXPECT_TRUE(most < DBL_MAX && most + HUGE_VAL == HUGE_VAL);
  EXPECT_FALSE(most <= NAN || most >= NAN);
}

TEST(constant, reads_floats_as_the_compiler_does) {
  const std::vector<std::pair<const char*, double>> right{
      {"0.1", 0.1},
      {"1.", 1},
      {".5e+1", 5},
      {"12.5E-1", 1.25},
      {"0x1.8p1", 3},
      {"0x.1p4", 1},
      {"0.1f", 0.1F},
      {"1e999", HUGE_VAL},
      {"1.5e-99999999999999999999", 0},
      {"4.9e-324", 4.9e-324},
      {"9007199254740993.0000001", 9007199254740994.0}};
  for (const auto& [text, number] : right)
    EXPECT_EQ(parse_constant(text).value().number.rounded(), number) << text;
  for (const char* text : {"1e", "1e+", "1.2.3", "1.5h", "1e5x", "0x1.8p", "0xp1", "1e1.5"})
    EXPECT_FALSE(parse_constant(text)) << text;
}

}  // namespace
}  // namespace lanepack::detail
