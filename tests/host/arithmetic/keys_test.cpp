// A key orders by its value, whatever the items' type.
#include "expression/translate.hpp"
#include "host/arithmetic/formulas.hpp"

namespace lanepack::test {
namespace {

TEST(keys, take_the_narrowest_type_that_holds_their_values) {
  const auto type_for = [](const char* key, const char* item) {
    const auto found = detail::type_of_values(key, type(item));
    return found ? found->name() : "unknown";
  };
  EXPECT_EQ(type_for("-x", "uchar"), "short");
  EXPECT_EQ(type_for("255 - x", "uchar"), "uchar");
  EXPECT_EQ(type_for("x & 15", "long"), "uchar");
  EXPECT_EQ(type_for("abs(x)", "int"), "uint");
  EXPECT_EQ(type_for("(long)x * x", "int"), "long");
  EXPECT_EQ(type_for("x * 0.5", "int"), "double");
  EXPECT_EQ(type_for("x * 0.1", "half"), "float");
  EXPECT_EQ(type_for("length(x.xy)", "float4"), "float");
  EXPECT_EQ(type_for("f(x)", "int"), "unknown");
}

TEST(keys, of_a_type_that_only_the_compiler_knows_put_nan_last) {
  const engine& e = default_engine();
  const device_array<int> items(e, {1, 0, -1, 4, 2});
  const device_array<int> sorted(e, {}, 5);
  const auto key = expression("ROOT(x)").with_source("#define ROOT(n) -sqrt((float)n)");
  sort(e, items, sorted, ordering::ascending().by_value(key)).wait();
  EXPECT_TRUE(sorted.holds({4, 2, 1, 0, -1}));
  sort(e, items, sorted, ordering::descending().by_value(key)).wait();
  EXPECT_TRUE(sorted.holds({0, 1, 2, 4, -1}));
  EXPECT_THROW(sort(e, items, sorted, ordering::ascending().by_value(key).bits(0, 8)), error);
}

}  // namespace
}  // namespace lanepack::test
