// Histograms, against a search among the edges.
#include <cmath>
#include <limits>

#include "call/engine_state.hpp"
#include "support/refusal.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

template <class Count, class T>
std::vector<Count> counts_for(const std::vector<T>& items, const std::vector<double>& edges) {
  std::vector<Count> counts(edges.size() - 1);
  for (const long double item : items) {
    if (!(item >= edges.front() && item <= edges.back())) continue;
    ++counts[std::upper_bound(edges.begin(), edges.end() - 1, item) - edges.begin() - 1];
  }
  return counts;
}

/// Even or uneven, few or too many for local memory, at any scale that the type has.
template <class T>
std::vector<double> edges_for(trial& t) {
  const size_t bins = std::array<size_t, 5>{
      1, 7, 256, 1000, test_scope() == scope::tiny ? 50U : 20000U}[t.draw() % 5];
  const int exponent = std::is_integral_v<T> ? static_cast<int>(t.draw() % (8 * sizeof(T) + 2))
                                             : std::array{0, 3, -140, 120, -20}[t.draw() % 5];
  const double width = std::ldexp(1 + static_cast<double>(t.draw() % 3) / 3, exponent);
  const double low = width * std::array{0.0, -0.5, 0.1, -1.0, 1000.0}[t.draw() % 5];
  const bool even = t.draw() % 3 != 0;
  std::vector<double> edges(bins + 1);
  for (size_t k = 0; k <= bins; ++k)
    edges[k] = low + width * static_cast<double>(even ? k : t.draw() % (bins + 1)) /
                         static_cast<double>(bins);
  std::sort(edges.begin(), edges.end());
  if (!even && t.draw() % 2 == 0) edges.back() = HUGE_VAL;
  return edges;
}

/// Any bits, or between two edges, or on one, or just beside it.
template <class T>
T item_near(trial& t, const std::vector<double>& edges) {
  using limits = std::numeric_limits<T>;
  if (t.draw() % 8 == 0) return t.random_bits<T>();
  const size_t k = t.draw() % edges.size();
  long double place = edges[k];
  if (t.draw() % 2 == 0 && k != 0 && std::isfinite(place))
    place -= (place - edges[k - 1]) * (t.draw() % 100) / 100;
  const auto item =
      static_cast<T>(std::clamp<long double>(place, limits::lowest() + 1, limits::max() - 1));
  const int step = static_cast<int>(t.draw() % 3) - 1;
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(item + step);
  } else {
    return step == 0 ? item : std::nextafter(item, step * limits::infinity());
  }
}

template <class T, class Count>
void expect_binned(trial& t) {
  const std::vector<double> edges = edges_for<T>(t);
  const auto items = t.make([&](size_t) { return item_near<T>(t, edges); });
  const device_array<Count> counts(t.owner(), {}, edges.size());
  t.ran(histogram(t.on(), t.input(items), edges, counts));
  EXPECT_TRUE(counts.holds(counts_for<Count>(items, edges)))
      << edges.front() << " to " << edges.back();
}

TEST(histogram, bins_floats_exactly) { check_sampled(expect_binned<cl_float, cl_uint>); }

TEST(histogram, bins_integers_exactly) {
  check_sampled(expect_binned<cl_short, cl_long>);
  check_on(default_engine(), expect_binned<cl_long, cl_long>);
  check_on(default_engine(), expect_binned<cl_ulong, cl_int>);
}

TEST(histogram, bins_doubles_with_or_without_fp64) {
  check_on(default_engine(), expect_binned<cl_double, cl_ulong>);
  const engine plain = engine_with();
  plain.detail_state().described.fp64 = false;
  check_on(plain, expect_binned<cl_double, cl_ulong>);
}

TEST(histogram, takes_more_bins_than_a_float_tells_apart) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  std::vector<double> edges(3'000'001);
  for (size_t k = 0; k < edges.size(); ++k) edges[k] = static_cast<double>(k) / 7e5 - 1;
  trial t(default_engine(), 100'000, 1);
  const auto items = t.make([&](size_t) { return item_near<double>(t, edges); });
  const device_array<cl_ulong> counts(t.owner(), {}, edges.size());
  histogram(t.on(), t.input(items), edges, counts).wait();
  EXPECT_TRUE(counts.holds(counts_for<cl_ulong>(items, edges)));
}

TEST(histogram, puts_a_value_on_an_edge_in_the_bin_above) {
  const engine& e = default_engine();
  std::vector<float> marks(8);
  for (size_t k = 0; k < marks.size(); ++k)
    marks[k] = static_cast<float>(static_cast<double>(k) / 7);
  const device_array<cl_uint> counts(e, {}, 7);
  histogram(e, device_array<float>(e, marks), 0, 1, counts).wait();
  EXPECT_TRUE(counts.holds({1, 1, 1, 1, 1, 1, 2}));
}

TEST(histogram, refuses_bad_edges) {
  const engine& e = default_engine();
  const device_array<float> items(e, {1, 2});
  const device_array<cl_uint> counts(e, {}, 2);
  EXPECT_REFUSED(histogram(e, items, {0, 2, 1}, counts), "must not fall");
  EXPECT_REFUSED(histogram(e, items, {0, NAN, 1}, counts), "NaN");
  EXPECT_REFUSED(histogram(e, items, std::vector<double>{0}, counts), "two edges");
  EXPECT_REFUSED(histogram(e, items, 1, 1, counts), "low end");
  EXPECT_REFUSED(histogram(e, items, 0, 1, device_array<float>(e, {0})), "not float");
  EXPECT_REFUSED(bincount(e, items, counts), "integers, not float");
  EXPECT_THROW(histogram(e, items, {0, 1, 2, 3}, counts), output_too_small);
  EXPECT_TRUE(counts.holds({}));
}

TEST(bincount, counts_on_every_variant) {
  check_every_variant([](trial& t) {
    const size_t bins = std::array{3, 256, 65536}[t.draw() % (test_scope() == scope::tiny ? 2 : 3)];
    const auto items =
        t.make([&](size_t k) -> cl_ushort { return t.keeps(k) ? t.draw() % bins : bins - 1; });
    std::vector<cl_ulong> expected(bins);
    for (const cl_ushort item : items) ++expected[item];
    const device_array<cl_ulong> counts(t.owner(), {}, bins);
    t.ran(bincount(t.on(), t.input(items), counts));
    EXPECT_TRUE(counts.holds(expected));
  });
}

/// The default variant and, if that is a CPU's, one that adds weights as a GPU does.
void check_both_ways_to_add_weights(const property& holds) {
  if (test_scope() == scope::full) return check_every_variant(holds);
  check_on(default_engine(), holds);
  if (default_engine().variant_for(type_of<cl_uint>(), 1).backend == "vector")
    check_on(engine_with({"emulated", 8}), holds);
}

TEST(bincount, adds_weights_to_the_same_bits_each_run) {
  check_both_ways_to_add_weights([](trial& t) {
    const size_t bins = std::array{9, 256, 70000}[t.draw() % (test_scope() == scope::tiny ? 2 : 3)];
    const auto items = t.make(
        [&](size_t k) { return static_cast<cl_int>(t.keeps(k) ? t.draw() % bins : bins - 1); });
    const auto weights = t.make([&](size_t) { return static_cast<float>(t.draw() % 1000) / 7; });
    std::vector<double> exact(bins);
    for (size_t k = 0; k < items.size(); ++k) exact[items[k]] += weights[k];
    const auto input = t.input(items);
    const auto weighing = t.input(weights);
    const device_array<float> first(t.owner(), {}, bins), second(t.owner(), {}, bins);
    t.ran(bincount(t.on(), input, first, weighing.items()));
    t.ran(bincount(t.on(), input, second, weighing.items()));
    const auto sums = t.owner().download<float>(first);
    EXPECT_TRUE(second.holds(sums));
    for (size_t bin = 0; bin < bins; ++bin) ASSERT_NEAR(sums[bin], exact[bin], 1e-3 * exact[bin]);

    // Weights that cancel must not hide that their items have no bin.
    if (t.size() != 2) return;
    const device_array<cl_int> outside(t.owner(), {-1, static_cast<cl_int>(bins)});
    const device_array<float> opposite(t.owner(), {1, -1});
    EXPECT_REFUSED(bincount(t.owner(), outside, first, opposite.items()).wait(), "no bin");
  });
}

TEST(bincount, counts_nothing_the_highest_and_more_than_a_float_can) {
  const engine& e = default_engine();
  const device_array<cl_ulong> three(e, {}, 3);
  bincount(e, span_of<cl_ushort>(nullptr), three).wait();
  EXPECT_TRUE(three.holds({0, 0, 0}));
  if (test_scope() == scope::tiny) GTEST_SKIP() << "the rest is too long for an interpreter";

  std::vector<cl_ulong> expected(65536);
  expected[65535] = expected[40000] = 1;
  const device_array<cl_ulong> all(e, {}, 65536);
  bincount(e, device_array<cl_ushort>(e, {65535, 40000}), all).wait();
  EXPECT_TRUE(all.holds(expected));
  bincount(e, device_array<cl_ushort>(e, std::vector<cl_ushort>((1 << 24) + 3)), three).wait();
  EXPECT_TRUE(three.holds({16777219, 0, 0}));
}

TEST(bincount, reports_an_item_with_no_bin) {
  const engine& e = default_engine();
  const device_array<float> weights(e, {0, 0}), sums(e, {}, 3);
  for (const cl_int bad : {-1, 3}) {
    const device_array<cl_int> items(e, {0, bad});
    EXPECT_REFUSED(bincount(e, items, sums, weights.items()).wait(), "no bin");
  }
  const device_array<cl_ulong> counts(e, {}, 3);
  EXPECT_THROW(bincount(e, device_array<cl_ushort>(e, {0, 3}), counts).wait(), invalid_data);
}

}  // namespace
}  // namespace lanepack::test
