// Inputs that are computed as they are read, and outputs that are computed as they are written.
#include <numeric>

#include "support/refusal.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

std::vector<cl_uint> marked_items(trial& t) {
  return t.make([&](size_t k) { return t.random_bits<cl_uint>() << 1 | t.keeps(k); });
}

TEST(generated, keys_keep_their_indices_in_a_subspan) {
  check_sampled([](trial& t) {
    const cl_uint length = 1 + t.draw() % 300;
    const std::uint64_t first = (std::uint64_t{1} << 32) - t.size() / 2;
    const span all = span::generated(type_of<cl_ulong>(), 1ULL << 40,
                                     expression("i / length").with("length", length));
    auto keys = t.make([&](size_t k) -> cl_ulong { return (first + k) / length; });
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    const auto output = t.output<cl_ulong>();
    EXPECT_EQ(t.ran(unique(t.on(), all.subspan(first, t.bound()), output)).count(), keys.size());
    EXPECT_TRUE(output.holds(keys));
  });
}

TEST(transformed, items_are_selected_in_place_too) {
  check_sampled([](trial& t) {
    const auto items = marked_items(t);
    const auto stored = t.input(items);
    const span seen = stored.items().transformed(type_of<cl_uint>(), "x + 2 * (uint)i");
    const auto output = t.in_place() ? stored : t.output<cl_uint>();
    const auto expected = t.kept(t.make([&](size_t k) -> cl_uint { return items[k] + 2 * k; }));
    EXPECT_EQ(t.ran(copy_if(t.on(), seen, output, "x & 1")).count(), expected.size());
    EXPECT_TRUE(output.holds(expected));
  });
}

TEST(transformed, items_of_another_size_are_folded) {
  check_sampled([](trial& t) {
    const auto items = t.make([&](size_t) { return t.random_bits<cl_uchar>(); });
    const auto stored = t.input(items);
    const span squares = stored.items().transformed(type_of<cl_uint>(), "x * x");
    const cl_ulong expected =
        std::inner_product(items.begin(), items.end(), items.begin(), cl_ulong{0});
    EXPECT_EQ(t.ran(reduce(t.on(), squares, cl_ulong{0})).as<cl_ulong>(), expected);
  });
}

TEST(computed, spans_are_only_inputs) {
  const engine& e = default_engine();
  const device_array<int> stored(e, {1, 2, 3});
  const span made = span::generated(type_of<int>(), 3, "i");
  EXPECT_REFUSED(copy_if(e, stored, made, "x"), "the output must be in a buffer");
  EXPECT_REFUSED(expression("t[0]").with("t", made), "the table 't' must be in a buffer");
  EXPECT_REFUSED(filter::bitmask(made, 3), "must be in a buffer");
  EXPECT_REFUSED(e.download<int>(made), "must be in a buffer");
  EXPECT_REFUSED(made.transformed(type_of<int>(), "x"), "join the two");
  EXPECT_REFUSED(count_if(e, span::generated(type_of<int>(), 3, "x"), "x"),
                 "the generator 'x' does not compile");
  const span reading =
      span::generated(type_of<int>(), 3, expression("t[2 - i]").with("t", stored.items()));
  EXPECT_REFUSED(copy_if(e, reading, stored, "x"), "overlaps an expression's table");
}

TEST(transform_if, sees_each_kept_items_index) {
  check_sampled([](trial& t) {
    const auto items = marked_items(t);
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<cl_uint>();
    const auto expected = t.kept(t.make([&](size_t k) -> cl_uint { return items[k] ^ (k + 9); }));
    t.ran(transform_if(t.on().first_index(9), input, output, "x ^ i", "x & 1"));
    EXPECT_TRUE(output.holds(expected));
  });
}

TEST(transform_if, lets_a_value_be_named_i) {
  const engine& e = default_engine();
  const device_array<int> items(e, {1, 2, 3});
  transform_if(e, items, items, expression("x + i").with("i", 10), "x & 1").wait();
  EXPECT_TRUE(items.holds({11, 13}));
}

TEST(scan_into, feeds_an_expression) {
  check_sampled([](trial& t) {
    const auto items = marked_items(t);
    cl_ulong total = 7;
    const auto expected = t.make([&](size_t k) -> cl_uint {
      const cl_ulong before = std::exchange(total, total + items[k]);
      return (total >> 9) + 3 * before + items[k] * k;
    });
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<cl_uint>();
    const scan_output fed{output, "(total >> 9) + 3 * before + x * i"};
    EXPECT_EQ(t.ran(scan_into(t.on(), input, fed, cl_ulong{7})).as<cl_ulong>(), total);
    EXPECT_TRUE(output.holds(expected));
  });
}

TEST(scan_into, compares_items_and_totals_each_in_their_own_type) {
  const engine& e = default_engine();
  const device_array<float> items(e, {0.1F, 0.2F, 0.1F});
  const device_array<int> output(e, {}, 3);
  scan_into(e, items, {output, "(x > 0.1) + 2 * (total > -1)"}, 0U, operation::plus().of("x > 0.1"))
      .wait();
  EXPECT_TRUE(output.holds({2, 3, 2}));
}

TEST(scan_into, scatters_as_a_compaction_would) {
  check_sampled([](trial& t) {
    const auto items = marked_items(t);
    auto expected = t.kept(items);
    const size_t kept = expected.size();
    if (t.draw() % 2 == 0) expected.resize(kept / 2);
    const device_array<cl_uint> output(t.owner(), {}, expected.size());
    const scan_output fed{output, "x", "x & 1 ? before : -1"};
    const reduction done = scan_into(t.on(), t.input(items), fed, 0, operation::plus().of("x & 1"));
    EXPECT_EQ(t.ran(done).as<int>(), kept);
    EXPECT_TRUE(output.holds(expected));
  });
}

}  // namespace
}  // namespace lanepack::test
