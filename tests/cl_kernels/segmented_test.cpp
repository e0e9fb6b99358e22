// Scans and reductions by key and by segment, against plain loops.
#include <numeric>

#include "call/engine_state.hpp"
#include "support/offsets.hpp"
#include "support/refusal.hpp"
#include "support/structs.hpp"

namespace lanepack::test {
namespace {

using edges = std::vector<size_t>;

/// A segment starts at the first item, and wherever the trial keeps one.
edges kept_edges(const trial& t) {
  edges all;
  for (size_t k = 0; k < t.size(); ++k) {
    if (k == 0 || t.keeps(k)) all.push_back(k);
  }
  all.push_back(t.size());
  return all;
}

/// Keys that come back later.
template <class Key>
std::vector<Key> keys_for(trial& t) {
  Key current = 0;
  return t.make(
      [&](size_t k) { return current = t.keeps(k) ? (current + 1 + t.draw() % 2) % 3 : current; });
}

template <class T>
struct answers {
  std::vector<T> totals, inclusive, exclusive;
};

/// Items in no segment stay as they are. `initial` starts exclusive scans, and totals if `seeded`.
template <class T, class Combine>
answers<T> answers_for(const std::vector<T>& items, const edges& all, Combine combine, T initial,
                       bool seeded = false) {
  answers<T> right{{}, items, items};
  for (size_t s = 0; s + 1 < all.size(); ++s) {
    const auto first = items.begin() + all[s], last = items.begin() + all[s + 1];
    std::inclusive_scan(first, last, right.inclusive.begin() + all[s], combine);
    std::exclusive_scan(first, last, right.exclusive.begin() + all[s], initial, combine);
    right.totals.push_back(seeded || first == last ? std::accumulate(first, last, initial, combine)
                                                   : right.inclusive[all[s + 1] - 1]);
  }
  return right;
}

template <class T>
std::vector<T> random_values(trial& t) {
  return t.make([&](size_t) { return t.random_bits<T>(); });
}

std::vector<affine> random_functions(trial& t) {
  return t.make([&](size_t) {
    return affine{t.random_bits<cl_uint>() | 1, t.random_bits<cl_uint>()};
  });
}

template <class Key, class T, class Combine>
void expect_reduced_by_key(trial& t, const std::vector<T>& values, const operation& op,
                           Combine combine) {
  const auto keys = keys_for<Key>(t);
  const auto key_input = t.input(keys);
  const auto value_input = t.input(values);
  const auto key_output = t.in_place() ? key_input : t.output<Key>();
  const auto value_output = t.in_place() ? value_input : t.output<T>();
  const auto totals = answers_for(values, kept_edges(t), combine, T{}).totals;
  std::vector<Key> firsts;
  std::unique_copy(keys.begin(), keys.end(), std::back_inserter(firsts));
  EXPECT_EQ(t.ran(reduce_by_key(t.on(), {key_input, key_output}, {value_input, value_output}, op))
                .count(),
            firsts.size());
  EXPECT_TRUE(key_output.holds(firsts));
  EXPECT_TRUE(value_output.holds(totals));
}

TEST(by_key, reduces_on_every_variant) {
  check_every_variant([](trial& t) {
    expect_reduced_by_key<cl_uint>(t, random_values<cl_uint>(t), operation::plus(), std::plus<>());
  });
}

TEST(by_key, reduces_in_order) {
  check_sampled([](trial& t) {
    expect_reduced_by_key<cl_uchar>(t, random_functions(t), "then(a, b)", then);
  });
}

TEST(by_key, scans) {
  check_sampled([](trial& t) {
    const auto values = random_values<cl_ushort>(t);
    const auto add = [](cl_ushort a, cl_ushort b) { return static_cast<cl_ushort>(a + b); };
    const auto right = answers_for(values, kept_edges(t), add, cl_ushort{5});
    const auto keys = t.input(keys_for<cl_ushort>(t));
    const auto input = t.input(values);
    const auto output = !t.in_place() ? t.output<cl_ushort>() : t.draw() % 2 == 0 ? input : keys;
    const bool inclusive = t.draw() % 2 == 0;
    t.ran(inclusive ? inclusive_scan_by_key(t.on(), keys, {input, output})
                    : exclusive_scan_by_key(t.on(), keys, {input, output}, cl_ushort{5}));
    EXPECT_TRUE(output.holds(inclusive ? right.inclusive : right.exclusive));
  });
}

TEST(by_key, fills_an_output_that_is_too_small_and_says_so) {
  const engine& e = default_engine();
  const device_array<cl_uint> keys(e, {1, 1, 2, 3, 3, 4});
  const device_array<cl_uint> firsts(e, {}, 4), totals(e, {}, 4);
  const selection done = reduce_by_key(e, {keys, firsts}, {keys, totals.items().first(3)});
  EXPECT_EQ(done.needed(), 4U);
  EXPECT_THROW(done.count(), output_too_small);
  EXPECT_TRUE(firsts.holds({1, 2, 3}));
  EXPECT_TRUE(totals.holds({2, 2, 6}));
  EXPECT_REFUSED(reduce_by_key(e, {keys, firsts}, {totals, totals}), "6 keys and 4 values");
}

TEST(by_key, scans_over_its_keys) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  const engine& e = default_engine();
  std::vector<cl_ushort> keys(1 << 22), expected(keys.size());
  for (size_t k = 0; k < keys.size(); ++k) keys[k] = k / 100000, expected[k] = k % 100000;
  const device_array<cl_ushort> both(e, keys), ones(e, std::vector<cl_ushort>(keys.size(), 1));
  exclusive_scan_by_key(e, both, {ones, both}).wait();
  EXPECT_TRUE(both.holds(expected));
}

template <class T, class Combine>
void expect_totals(trial& t, const std::vector<T>& items, const segments& parts, const edges& all,
                   const operation& op, Combine combine) {
  const bool seeded = t.draw() % 2 == 0;
  const T initial = seeded ? t.random_bits<T>() : T{};
  const auto right = answers_for(items, all, combine, initial, seeded).totals;
  const auto input = t.input(items);
  const device_array<T> output(t.owner(), {}, std::max(right.size(), t.bound()));
  const selection done = seeded ? segmented_reduce(t.on(), input, parts, output, initial, op)
                                : segmented_reduce(t.on(), input, parts, output, op);
  EXPECT_EQ(t.ran(done).count(), right.size());
  EXPECT_TRUE(output.holds(right));
}

template <class T, class Combine>
void expect_scanned(trial& t, const std::vector<T>& items, const segments& parts, const edges& all,
                    const operation& op, Combine combine) {
  const T initial = t.random_bits<T>();
  const auto right = answers_for(items, all, combine, initial);
  const auto input = t.input(items);
  const auto output = t.in_place() ? input : t.input(items);
  const bool inclusive = t.draw() % 2 == 0;
  t.ran(inclusive ? segmented_inclusive_scan(t.on(), input, parts, output, op)
                  : segmented_exclusive_scan(t.on(), input, parts, output, initial, op));
  EXPECT_TRUE(output.holds(inclusive ? right.inclusive : right.exclusive));
}

class segmented : public testing::TestWithParam<bool> {
 protected:
  template <class... Arguments>
  static void expect_right(Arguments&&... all) {
    GetParam() ? expect_scanned(all...) : expect_totals(all...);
  }
};
INSTANTIATE_TEST_SUITE_P(, segmented, testing::Bool(),
                         [](auto& info) { return info.param ? "scan" : "reduce"; });

TEST_P(segmented, by_offsets) {
  (GetParam() ? check_sampled : check_every_variant)([](trial& t) {
    const auto offsets = offsets_for<cl_int>(t);
    const device_array<cl_int> on_device(t.owner(), offsets);
    expect_right(t, random_values<cl_uint>(t), segments::by_offsets(on_device),
                 edges(offsets.begin(), offsets.end()), operation::plus(), std::plus<>());
  });
}

TEST_P(segmented, by_one_length_and_in_order) {
  check_sampled([](trial& t) {
    const size_t length =
        std::array<size_t, 6>{1, 3, 16, 1024, t.size() / 2 + 1, ~size_t{0}}[t.draw() % 6];
    edges all{0};
    while (all.back() != t.size())
      all.push_back(all.back() + std::min(length, t.size() - all.back()));
    expect_right(t, random_functions(t), segments::of_length(length), all, "then(a, b)", then);
  });
}

TEST_P(segmented, by_heads) {
  check_sampled([](trial& t) {
    const auto items = random_values<cl_ulong>(t);
    // A scan's heads are the flags that are not set, and a reduction's are the bits that are.
    std::vector<cl_uchar> bits(t.bound() / 8 + 2);
    for (size_t k = 0; k < t.size(); ++k) bits[(k + 3) / 8] |= t.keeps(k) << (k + 3) % 8;
    const device_array<cl_uchar> mask(t.owner(), bits);
    const auto flags = t.input(t.make([&](size_t k) -> cl_uchar { return !t.keeps(k); }));
    const filter heads = GetParam() ? !filter::flags(flags) : filter::bitmask(mask, t.bound(), 3);
    expect_right(t, items, segments::by_heads(heads), kept_edges(t), operation::plus(),
                 std::plus<>());
  });
}

TEST_P(segmented, gives_floats_the_same_bits_however_tiles_are_held_up) {
  check_sampled([](trial& t) {
    const auto items = t.make([&](size_t) { return static_cast<float>(t.draw() % 1000) / 7; });
    const auto input = t.input(items);
    const std::vector<cl_int> offsets{0, static_cast<cl_int>(t.size() / 7),
                                      static_cast<cl_int>(t.size())};
    const device_array<cl_int> on_device(t.owner(), offsets);
    const segments parts = GetParam()
                               ? segments::by_heads(expression("i == at").with("at", offsets[1]))
                               : segments::by_offsets(on_device);
    const auto run = [&] {
      const device_array<float> output(t.owner(), {}, t.bound() + 2);
      t.ran<pending>(GetParam() ? segmented_inclusive_scan(t.on(), input, parts, output)
                                : segmented_reduce(t.on(), input, parts, output));
      return t.owner().download<float>(output.items().first(GetParam() ? t.size() : 2));
    };
    const auto first = run();
    auto& withheld = t.owner().detail_state().limits.withheld;
    withheld = withheld == 0 ? 0x00401202 : 0;
    EXPECT_EQ(run(), first);
    const double exact = std::accumulate(items.begin() + offsets[1], items.end(), 0.0);
    EXPECT_NEAR(first.empty() ? 0 : first.back(), exact, 1e-4 * exact);
  });
}

TEST(segments, are_joined_across_more_ranges_than_a_work_group_has_lanes) {
  check_on(engine_with({"emulated", 8, 8, 1, 2}), [](trial& t) {
    const auto offsets = offsets_for<cl_int>(t);
    const device_array<cl_int> on_device(t.owner(), offsets);
    expect_totals(t, random_values<cl_uint>(t), segments::by_offsets(on_device),
                  edges(offsets.begin(), offsets.end()), operation::plus(), std::plus<>());
  });
}

TEST(segments, never_show_the_operator_padding) {
  const device_array<cl_uint> alarm(default_engine(), {0});
  const operation op = expression("witness(a, alarm) + witness(b, alarm) - 1")
                           .with_source(source("witness.cl"))
                           .with("alarm", alarm.items());
  check_sampled([&](trial& t) {
    const auto values = t.make([&](size_t) { return t.random_bits<cl_uint>() << 8 | 1; });
    expect_reduced_by_key<cl_uint>(t, values, op, [](cl_uint a, cl_uint b) { return a + b - 1; });
  });
  EXPECT_TRUE(alarm.holds({0}));
}

TEST(segments, may_be_empty) {
  const engine& e = default_engine();
  const device_array<cl_uint> items(e, {3, 4, 5}), totals(e, {}, 5), total(e, {}, 1);
  const device_array<cl_int> offsets(e, {0, 0, 2, 2, 3, 3});
  EXPECT_EQ(segmented_reduce(e, items, segments::by_offsets(offsets), totals).count(), 5U);
  EXPECT_TRUE(totals.holds({0, 7, 0, 5, 0}));
  segmented_reduce(e, items.items().first(0), segments::by_offsets(offsets.items().first(2)), total)
      .wait();
  EXPECT_TRUE(total.holds({0}));
}

TEST(segments, report_bad_offsets_and_stay_in_bounds) {
  const engine& e = default_engine();
  const device_array<cl_uint> items(e, {3, 4, 5});
  for (const auto& bad :
       std::vector<std::vector<cl_int>>{{0, 2, 1}, {0, 1, 4}, {-1, 1, 3}, {0, 1 << 30, 3}, {9}}) {
    const device_array<cl_int> offsets(e, bad);
    const device_array<cl_uint> output(e, {}, 3);
    EXPECT_THROW(segmented_reduce(e, items, segments::by_offsets(offsets), output).count(),
                 invalid_data);
    EXPECT_REFUSED(segmented_inclusive_scan(e, items, segments::by_offsets(offsets), output).wait(),
                   "the offsets fall");
    EXPECT_TRUE(output.holds({}));
  }
  const device_array<cl_int> offsets(e, {0, 1, 3});
  EXPECT_REFUSED(segments::by_offsets(offsets.items().first(0)), "at least one");
  EXPECT_REFUSED(segments::by_offsets(device_array<float>(e, {0})), "integers, not float");
  EXPECT_REFUSED(segments::of_length(0), "at least 1");
  EXPECT_REFUSED(segmented_reduce(e, items, segments::by_offsets(offsets), items), "overlaps");
  EXPECT_THROW(
      segmented_reduce(e, items, segments::by_offsets(offsets), device_array<cl_uint>(e, {0})),
      output_too_small);
}

}  // namespace
}  // namespace lanepack::test
