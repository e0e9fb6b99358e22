// Inputs that have broken other libraries. CTest also runs these on one compute unit.
#include <cmath>

#include "call/engine_state.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

#define SKIP_IF_TINY() \
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter"

class cases : public testing::Test {
 protected:
  void expect_odd_kept(const engine& owner, size_t size) const {
    const device_array<int> output(e, {}, size);
    EXPECT_EQ(copy_if(owner, device_array<int>(e, iota(size)), output, "x & 1").count(), size / 2);
    EXPECT_TRUE(output.holds(odd_below(size)));
  }

  const engine& e = default_engine();
};

TEST_F(cases, odd_of_many) {
  SKIP_IF_TINY();
  expect_odd_kept(e, 65536);
  expect_odd_kept(e, 100001);
}

TEST_F(cases, empty_input_writes_its_count_and_nothing_else) {
  const span nothing = span_of<int>(nullptr);
  const device_array<int> output(e, {}, 4);
  const device_array<cl_ulong> count(e, {42});
  const device_array<int> sum(e, {42});
  copy_if(call(e).result_to(count), nothing, output, "x & 1").wait();
  reduce(call(e).result_to(sum), nothing, type_of<int>()).wait();
  inclusive_scan(e, nothing, output).wait();
  EXPECT_TRUE(count.holds({0}));
  EXPECT_TRUE(sum.holds({0}));
  EXPECT_TRUE(output.holds({}));
}

TEST_F(cases, nothing_or_all_kept) {
  const device_array<int> input(e, iota(1000));
  const device_array<int> output(e, {}, 1000);
  EXPECT_EQ(copy_if(e, input, output, expression("x & bits").with("bits", 0)).count(), 0U);
  EXPECT_TRUE(output.holds({}));
  EXPECT_EQ(copy_if(e, input, output, !filter(expression("x & bits").with("bits", 0))).count(),
            1000U);
  EXPECT_TRUE(output.holds(iota(1000)));
}

TEST_F(cases, small_work_group_limits) {
  for (const size_t limit : {64, 1}) {
    const engine limited = engine_with({"emulated"});
    limited.detail_state().described.max_work_group = limit;
    EXPECT_EQ(limited.variant_for(type_of<int>(), 5000).work_group, limit);
    expect_odd_kept(limited, 5000);
  }
}

TEST_F(cases, offset_view) {
  const device_array<int> input(e, iota(10));
  const device_array<int> output(e, {}, 7);
  EXPECT_EQ(copy_if(e, input.items().subspan(3), output, "x & 1").count(), 4U);
  EXPECT_TRUE(output.holds({3, 5, 7, 9}));
}

TEST_F(cases, truth_is_not_0_or_1) {
  const auto numbers = iota(17);
  const device_array<int> input(e, numbers);
  const device_array<int> output(e, {}, 17);
  const device_array<cl_uchar> flags(e, {numbers.begin(), numbers.end()});
  EXPECT_EQ(copy_if(e, input, output, filter::flags(flags)).count(), 16U);
  EXPECT_EQ(copy_if(e, input, output, expression("x & bits").with("bits", 6)).count(), 12U);
}

TEST_F(cases, constants_keep_their_digits) {
  const device_array<float> items(e, {1000001, 1000002, 1000003});
  EXPECT_EQ(remove_if(e, items, "x == 1000002.0").count(), 2U);
  EXPECT_TRUE(items.holds({1000001, 1000003}));
}

TEST_F(cases, in_place_again_and_again) {
  SKIP_IF_TINY();
  for (int run = 0; run < 20; ++run) {
    const device_array<int> items(e, iota(1 << 20));
    EXPECT_EQ(copy_if(e, items, items, "x & 1").count(), 1U << 19);
    ASSERT_TRUE(items.holds(odd_below(1 << 20)));
  }
}

TEST_F(cases, in_place_scan) {
  const device_array<int> items(e, {3, 1, 4, 1, 5, 9, 2, 6});
  exclusive_scan(e, items, items).wait();
  EXPECT_TRUE(items.holds({0, 3, 4, 8, 9, 14, 23, 25}));
}

TEST_F(cases, unique_compares_neighbours_and_no_nan_is_equal) {
  const device_array<float> output(e, {}, 40);
  EXPECT_EQ(unique(e, device_array<float>(e, {1, 1, 2, 1}), output).count(), 3U);
  EXPECT_TRUE(output.holds({1, 2, 1}));
  for (const size_t size : {1, 40}) {
    EXPECT_EQ(unique(e, device_array<float>(e, std::vector<float>(size, NAN)), output).count(),
              size);
  }
}

TEST_F(cases, narrow_items_in_a_wide_accumulator) {
  EXPECT_EQ(reduce(e, device_array<cl_uchar>(e, std::vector<cl_uchar>(300, 1)), 0).as<int>(), 300);
}

TEST_F(cases, float_order_is_the_same_each_run) {
  SKIP_IF_TINY();
  if (!e.detail_state().described.fp64) GTEST_SKIP() << "the device has no fp64";
  const device_array<double> input(e, std::vector<double>(250000, 0.1));
  const device_array<double> output(e, {}, 250000);
  inclusive_scan(e, input, output).wait();
  const auto scanned = e.download<double>(output);
  const auto sum = reduce(e, input, 0.0).as<double>();
  EXPECT_NEAR(scanned.back(), 25000, 1e-6);
  for (int run = 0; run < 10; ++run) {
    inclusive_scan(e, input, output).wait();
    ASSERT_TRUE(output.holds(scanned));
    ASSERT_EQ(reduce(e, input, 0.0).as<double>(), sum);
  }
}

TEST_F(cases, tiles_stay_in_order_over_many_runs) {
  SKIP_IF_TINY();
  const device_array<int> ones(e, std::vector<int>(1 << 22, 1));
  const device_array<int> output(e, {}, 1 << 22);
  for (int run = 0; run < 200; ++run) {
    // Each run starts from another value, so that it cannot pass on the last one's output.
    exclusive_scan(e, ones, output, run);
    ASSERT_EQ(count_if(e, output, expression("x != i + run").with("run", run)).count(), 0U);
  }
  inclusive_scan(e, ones, output).wait();
  const auto numbers = iota((1 << 22) + 1);
  EXPECT_TRUE(output.holds({numbers.begin() + 1, numbers.end()}));
}

TEST_F(cases, integers_need_neither_fp16_nor_fp64) {
  const engine plain = engine_with();
  plain.detail_state().described.fp64 = false;
  expect_odd_kept(plain, 100);
}

// See LPK_RUN_ONCE. Sorted twice from the same keys, the values would be as they began.
TEST(kernels, run_once) {
  const engine& e = default_engine();
  const device_array<cl_int> keys(e, {3, 2, 1}), sorted(e, {}, 3), offsets(e, {0, 3});
  const device_array<cl_uint> values(e, {0, 1, 2});
  segmented_sort_by_key(e, {keys, sorted}, {values, values}, segments::by_offsets(offsets)).wait();
  EXPECT_TRUE(values.holds({2, 1, 0}));
}

}  // namespace
}  // namespace lanepack::test
