// The search, on a simulated device with a clock of its own.
#include "tune/search.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "lanepack/error.hpp"
#include "tune/neighbours.hpp"

namespace lanepack::detail {
namespace {

const variant untuned{"intel", 16, 128, 4, 4, 32};

/// Grows with the distance from intel/8, tile 64 x 8 x 2.
double landscape(const variant& v) {
  const auto steps = [](double from, double to) { return std::abs(std::log2(from / to)); };
  return 1 +
         0.15 * (steps(v.width, 8) + steps(v.work_group, 64) + steps(v.rows, 8) + steps(v.run, 2)) +
         (v.backend == "intel" ? 0 : 3);
}

struct simulation : test_bed {
  double elapsed() override { return clock; }

  std::uint64_t bytes_moved(std::uint64_t items) override { return items; }

  std::uint64_t admit(const variant& tried, double patience) override {
    const bool hangs = hanging(tried);
    const double build = same_shape(tried, untuned) ? usual_build : other_builds;
    clock += hangs ? patience : std::min(patience, build);
    if (hangs || patience < build) throw no_answer("no answer");
    return spilling(tried) ? 64 : 0;
  }

  double time(const variant& tried, std::uint64_t, double) override {
    if (crashing(tried)) throw error("crashed");
    // Jitter, the odd long stall, and a machine that slows down all the while.
    const double noise =
        (1 + 0.1 * unit(random)) * (unit(random) < 0.05 ? 4 : 1) * (1 + clock / 30);
    const double seconds = 0.002 * noise * (tried.backend.empty() ? 1 : cost(tried));
    clock += seconds;
    return seconds;
  }

  tuning_result run(double budget = 60) {
    search_space space{
        {{1 << 24, untuned, current}, {1 << 19, untuned, current}}, {}, [](const variant& v) {
          if (v.work_group > 256 || v.rows > 32) throw error("too large");
          return v.rows != 0 ? v : variant{v.backend, v.width, 128, 4, 4, 32};
        }};
    for (const char* backend : {"intel", "emulated"}) {
      for (const unsigned width : {16, 32, 8}) space.seeds.push_back({backend, width});
    }
    tuning_result found = search(*this, space, budget, [&](const auto&) { ++reported; });
    EXPECT_EQ(reported, found.candidates.size());
    EXPECT_LE(clock, budget);
    return found;
  }

  std::function<double(const variant&)> cost = landscape;
  std::function<bool(const variant&)> hanging = [](const variant&) { return false; };
  std::function<bool(const variant&)> crashing = hanging;
  std::function<bool(const variant&)> spilling = hanging;
  variant current = untuned;
  double usual_build = 0.5;
  double other_builds = 0.5;
  std::mt19937 random;
  std::uniform_real_distribution<double> unit;
  double clock = 0;
  size_t reported = 0;
};

TEST(search, rules_out_a_variant_that_spills) {
  simulation device;
  device.spilling = [](const variant& v) { return v.width == 8; };
  const tuning_result found = device.run();
  EXPECT_EQ(found.rankings[0].chosen.shape.width, 16);
  for (const auto& each : found.candidates)
    EXPECT_EQ(each.failure, each.shape.width == 8 ? "spills 64 bytes" : "");
}

TEST(search, finds_the_fastest_through_noise_and_drift) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    simulation device;
    device.random.seed(seed);
    const tuning_result::ranking ranking = device.run().rankings.at(0);
    EXPECT_EQ(to_string(ranking.chosen.shape), "intel/8, tile 64 x 8 x 2") << seed;
    EXPECT_NEAR(ranking.usual.seconds / ranking.chosen.seconds, landscape(untuned), 0.1);
    EXPECT_EQ(ranking.widths.size(), 3);
    EXPECT_GT(ranking.copy_seconds, 0);
  }
}

TEST(search, noise_alone_does_not_unseat_the_default) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    simulation device;
    device.random.seed(seed);
    device.cost = [](const variant&) { return 1.0; };
    for (const auto& ranking : device.run().rankings)
      EXPECT_TRUE(same_shape(ranking.chosen.shape, untuned)) << seed;
  }
}

TEST(search, a_hang_or_a_crash_costs_that_candidate_alone) {
  simulation device;
  device.hanging = [](const variant& v) { return to_string(v) == "intel/32, tile 128 x 4 x 4"; };
  device.crashing = [&](const variant& v) { return same_shape(v, untuned) && device.clock > 20; };
  const tuning_result found = device.run();
  EXPECT_EQ(found.candidates.at(0).failure, "crashed");
  EXPECT_EQ(found.candidates.at(1).failure, "no answer");
  EXPECT_EQ(found.rankings.at(0).usual.seconds, 0);
  EXPECT_LT(landscape(found.rankings.at(0).chosen.shape), 1.2);
}

TEST(search, a_default_that_fails_in_the_last_rounds_is_not_chosen) {
  simulation device;
  device.cost = [](const variant& v) { return same_shape(v, untuned) ? 1 : 2; };
  device.crashing = [&](const variant& v) { return same_shape(v, untuned) && device.clock > 48.1; };
  EXPECT_FALSE(same_shape(device.run().rankings.at(0).chosen.shape, untuned));
}

TEST(search, a_small_budget_times_the_default_and_decides_nothing) {
  const tuning_result found = simulation().run(1);
  EXPECT_TRUE(same_shape(found.rankings.at(0).chosen.shape, untuned));
  EXPECT_EQ(found.undecided, "only one variant was timed");
}

TEST(search, a_cached_default_leaves_its_rivals_time_to_build) {
  for (const double seconds : {4, 12}) {
    simulation device;
    device.usual_build = 0.05;
    device.other_builds = seconds;
    EXPECT_EQ(device.run(10).undecided, seconds < 10 ? "" : "only one variant was timed");
  }
}

TEST(search, an_earlier_choice_is_unseated_only_by_a_faster_one_or_by_a_fault) {
  const variant earlier{"emulated", 8, 64, 2, 8, 32};
  const auto is_earlier = [&](const variant& v) { return same_shape(v, earlier); };
  simulation slow;
  simulation faulty;
  slow.current = faulty.current = earlier;
  slow.hanging = faulty.crashing = is_earlier;
  EXPECT_EQ(slow.run().undecided.find("there was no time for emulated/8"), 0);
  EXPECT_EQ(faulty.run().undecided, "");
}

TEST(search, fails_if_nothing_passes) {
  simulation device;
  device.crashing = [](const variant&) { return true; };
  EXPECT_THROW(device.run(), error);
}

}  // namespace
}  // namespace lanepack::detail
