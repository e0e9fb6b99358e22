#include <numeric>

#include "shim/simulator/machine/trial.hpp"

namespace lanepack::simulator {
namespace {

TEST(each_thread, finds_a_pattern_and_not_what_an_earlier_one_left) {
  trial t;
  t.groups = 2000;
  t.given.local_bytes = t.given.scratch_bytes = 32;
  t.out.resize(24);
  t.run(listing("unset.asm"));
  EXPECT_EQ(t.out, std::vector<std::uint32_t>(24, 0xA5A5A5A5));
}

TEST(threads, run_in_an_order_that_the_seed_fixes) {
  const auto order = [](unsigned seed) {
    trial t;
    t.out.resize(t.groups = 1000);
    t.how.seed = seed;
    t.run(listing("ticket.asm"));
    return t.out;
  };
  std::vector<std::uint32_t> rising(1000);
  std::iota(rising.begin(), rising.end(), 0);
  const std::vector<std::uint32_t> first = order(1);
  EXPECT_TRUE(std::is_permutation(first.begin(), first.end(), rising.begin()));
  EXPECT_NE(first, rising);
  EXPECT_EQ(first, order(1));
  EXPECT_NE(first, order(2));
  EXPECT_NE(first, order(0));
}

trial copying(unsigned groups, unsigned stride) {
  trial t;
  t.groups = groups;
  t.argument = stride;
  t.out.resize(size_t{16} * groups);
  t.in.resize(t.out.size() * stride);
  return t;
}

TEST(the_model, holds_a_long_copy_to_the_rate_of_dram) {
  const modelled_time times = copying(50'000, 1).run(listing("copy.asm")).modelled;
  EXPECT_EQ(times.by, bound::dram);
  const double least = 2 * 64 * 50'000 / model_of(family::gen12).dram_bytes;
  EXPECT_NEAR(times.dram, least, least / 1000);
  EXPECT_NEAR(times.total, least, least / 50);
}

TEST(the_model, holds_a_short_copy_to_the_latency_of_dram) {
  const profile made = copying(1, 1).run(listing("copy.asm"));
  EXPECT_EQ(made.modelled.by, bound::latency);
  EXPECT_EQ(made.occupied.limit, occupancy_limit::work_groups);
  EXPECT_NEAR(double(made.instructions[5].stall_cycles), 146 + 400, 10);
}

TEST(the_model, holds_sums_to_the_rate_of_the_alus) {
  trial t;
  t.groups = 672;
  t.argument = 1000;
  const modelled_time times = t.run(listing("count.asm")).modelled;
  EXPECT_EQ(times.by, bound::alu);
  // Seven threads an EU, each with four sums of two registers and one of a scalar, at 1.25 GHz.
  EXPECT_DOUBLE_EQ(times.alu, 7 * 1000 * 9 / 1.25);
  EXPECT_GE(times.total, times.alu);
}

TEST(occupancy, is_limited_by_rounded_local_memory_or_by_barriers) {
  trial t;
  t.groups = 1000;
  t.group_size = t.argument = 32;
  t.given.has_barriers = true;
  occupancy found = t.run(listing("barrier.asm")).occupied;
  EXPECT_EQ(found.limit, occupancy_limit::barriers);
  EXPECT_EQ(found.resident, 6U * 32 * 2);
  t.given.local_bytes = 17 << 10;
  found = t.run(listing("barrier.asm")).occupied;
  EXPECT_EQ(found.limit, occupancy_limit::local_memory);
  EXPECT_EQ(found.local_bytes, 32U << 10);
  EXPECT_EQ(found.resident, 6U * 4 * 2);
}

}  // namespace
}  // namespace lanepack::simulator
