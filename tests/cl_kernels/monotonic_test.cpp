// Scans of floats under operation::monotonic, against the rules that a search of them relies on.
#include <cmath>
#include <limits>

#include "algorithms/scan.hpp"
#include "call/engine_state.hpp"
#include "support/offsets.hpp"

namespace lanepack::test {
namespace {

using edges = std::vector<size_t>;

/// How to make and read a T. The sum of a trial's items stays finite.
template <class T>
struct format {
  static constexpr int lowest_exponent = -20, exponents = 40;
  /// Of a sum, as a share of its items' magnitudes.
  static constexpr double error = 2000 * std::numeric_limits<T>::epsilon();
  static T from(double number) { return static_cast<T>(number); }
  static double read(T item) { return item; }
};

template <>
struct format<bfloat16> : format<float> {
  static constexpr double error = 0x1p-7;
  static bfloat16 from(double number) {
    const auto wide = static_cast<float>(number);
    std::uint32_t bits = 0;
    std::memcpy(&bits, &wide, sizeof bits);
    return {static_cast<std::uint16_t>(bits >> 16)};
  }
  static double read(bfloat16 item) {
    const std::uint32_t bits = std::uint32_t{item.bits} << 16;
    float wide = 0;
    std::memcpy(&wide, &bits, sizeof bits);
    return wide;
  }
};

/// Only for 0 and positive normal numbers.
template <>
struct format<half> {
  static constexpr int lowest_exponent = -14, exponents = 10;
  static constexpr double error = 0x1p-10;
  static half from(double number) {
    int exponent = 0;
    const auto digits = static_cast<int>(2048 * std::frexp(number, &exponent));
    return {static_cast<std::uint16_t>(number == 0 ? 0 : (exponent + 13) * 1024 + digits)};
  }
  static double read(half item) {
    return item.bits == 0 ? 0 : std::ldexp(1024 + item.bits % 1024, item.bits / 1024 - 25);
  }
};

template <class T>
T weight(trial& t) {
  const int exponent = format<T>::lowest_exponent + t.draw() % format<T>::exponents;
  return format<T>::from(std::ldexp(1 + static_cast<double>(t.draw() >> 11) * 0x1p-53, exponent));
}

/// Of wildly different sizes. A quarter, a half or three quarters are 0.
template <class T>
std::vector<T> weights(trial& t) {
  const std::uint64_t zeros = 1 + t.draw() % 3;
  return t.make([&](size_t) { return t.draw() % 4 < zeros ? T{} : weight<T>(t); });
}

/// Weights of either sign, and now and then an infinity or a NaN.
std::vector<float> any_floats(trial& t) {
  std::vector<float> items = weights<float>(t);
  for (float& item : items) item = t.draw() % 2 == 0 ? item : -item;
  for (const float odd : {INFINITY, -INFINITY, NAN}) {
    if (!items.empty() && t.draw() % 3 == 0) items[t.draw() % items.size()] = odd;
  }
  return items;
}

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Whether `sums` has, for each item of a segment, the total of `initial` and the items through it
/// or, if `exclusive`, before it. A positive item may not lower it, nor a 0 move it.
template <class T>
testing::AssertionResult is_monotonic_sum(const std::vector<T>& items, const edges& all,
                                          const std::vector<T>& sums, bool exclusive, T initial) {
  const auto read = format<T>::read;
  for (size_t s = 0; s + 1 < all.size(); ++s) {
    double last = read(initial);
    long double exact = last, magnitude = last;
    for (size_t k = all[s]; k < all[s + 1]; ++k) {
      const double item = !exclusive ? read(items[k]) : k == all[s] ? 0 : read(items[k - 1]);
      const double sum = read(sums[k]);
      exact += item;
      magnitude += std::abs(item);
      const bool is_close = std::isfinite(exact)
                                ? std::abs(sum - exact) <= format<T>::error * magnitude
                                : same(sum, static_cast<double>(exact));
      if (!is_close || (item > 0 && sum < last) || (item == 0 && !same(sum, last))) {
        return testing::AssertionFailure()
               << "at " << k << ", adding " << item << " takes the sum from " << last << " to "
               << sum << ", and the exact one to " << exact;
      }
      last = sum;
    }
  }
  return testing::AssertionSuccess();
}

/// Runs `scan(input, output, initial)` three ways. With no `initial` it is inclusive.
template <class T, class Scan>
void expect_monotonic(trial& t, const std::vector<T>& items, const edges& all, Scan scan) {
  const auto run = [&](std::optional<T> initial) {
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<T>();
    t.ran(scan(input, output, initial));
    return t.owner().download<T>(output.items().first(t.size()));
  };
  const std::vector<T> inclusive = run({});
  ASSERT_TRUE(is_monotonic_sum(items, all, inclusive, false, T{}));
  const T initial = weight<T>(t);
  ASSERT_TRUE(is_monotonic_sum(items, all, run(initial), true, initial));

  // Other tiles are recounted, and still no bit changes.
  auto& withheld = t.owner().detail_state().limits.withheld;
  withheld = withheld == 0 ? 0x00401202 : 0;
  const std::vector<T> exclusive = run(T{});
  for (size_t s = 0; s + 1 < all.size(); ++s) {
    for (size_t k = all[s] + 1; k < all[s + 1]; ++k) {
      if (!same(format<T>::read(exclusive[k]), format<T>::read(inclusive[k - 1])))
        FAIL() << "the exclusive sum at " << k << " is not the inclusive one before it";
    }
  }
}

operation sum() { return operation::plus().monotonic(); }

template <class T>
void expect_whole(trial& t, const std::vector<T>& items, const operation& op = sum()) {
  expect_monotonic(t, items, {0, t.size()}, [&](const span& from, const span& to, auto initial) {
    return initial ? exclusive_scan(t.on(), from, to, *initial, op)
                   : inclusive_scan(t.on(), from, to, op);
  });
}

template <class T>
void expect_parts(trial& t, const std::vector<T>& items, const segments& parts, const edges& all,
                  const operation& op = sum()) {
  expect_monotonic(t, items, all, [&](const span& from, const span& to, auto initial) {
    return initial ? segmented_exclusive_scan(t.on(), from, parts, to, *initial, op)
                   : segmented_inclusive_scan(t.on(), from, parts, to, op);
  });
}

/// Segments that are short, or span tiles, or both.
edges random_edges(trial& t) {
  const size_t longest = 1 + t.size() / std::array{1, 1, 3, 300}[t.draw() % 4];
  edges all{0};
  while (all.back() != t.size())
    all.push_back(std::min(t.size(), all.back() + 1 + t.draw() % (t.draw() % 2 ? longest : 40)));
  return all;
}

/// Each item's segment.
std::vector<cl_uint> keys_of(const edges& all) {
  std::vector<cl_uint> keys;
  for (cl_uint s = 1; s < all.size(); ++s) keys.resize(all[s], s);
  return keys;
}

template <class T>
void expect_rows(trial& t, const std::vector<T>& items) {
  const size_t length = 1 + t.draw() % (t.size() + 1);
  edges all{0};
  while (all.back() != t.size()) all.push_back(std::min(all.back() + length, t.size()));
  expect_parts(t, items, segments::of_length(length), all);
}

std::vector<float> weights_or_any(trial& t) {
  return t.draw() % 4 == 0 ? any_floats(t) : weights<float>(t);
}

TEST(monotonic, scans) {
  check_sampled([](trial& t) { expect_whole(t, weights_or_any(t)); });
}

TEST(monotonic, scans_by_offsets) {
  check_sampled([](trial& t) {
    const edges drawn = random_edges(t);
    const auto offsets = t.draw() % 3 == 0 ? offsets_for<cl_int>(t)
                                           : std::vector<cl_int>(drawn.begin(), drawn.end());
    const device_array<cl_int> on_device(t.owner(), offsets);
    expect_parts(t, weights_or_any(t), segments::by_offsets(on_device),
                 edges(offsets.begin(), offsets.end()));
  });
}

TEST(monotonic, scans_by_key) {
  check_sampled([](trial& t) {
    const edges all = random_edges(t);
    const auto keys = t.input(keys_of(all));
    expect_monotonic(
        t, weights_or_any(t), all, [&](const span& from, const span& to, auto initial) {
          return initial ? exclusive_scan_by_key(t.on(), keys, {from, to}, *initial, sum())
                         : inclusive_scan_by_key(t.on(), keys, {from, to}, sum());
        });
  });
}

/// On the default variant alone, unless the scope is full. The tests above cover the others' steps.
void check_briefly(const property& holds) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  test_scope() == scope::full ? check_every_variant(holds) : check_on(default_engine(), holds);
}

TEST(monotonic, scans_transformed_items_by_heads) {
  check_briefly([](trial& t) {
    const edges all = random_edges(t);
    std::vector<cl_uchar> heads(t.size());
    for (size_t s = 0; s + 1 < all.size(); ++s) heads[all[s]] = 1;
    const auto flags = t.input(heads);
    expect_parts(t, weights<float>(t), segments::by_heads(filter::flags(flags)), all,
                 sum().of("fabs(x)"));
  });
}

TEST(monotonic, scans_doubles) {
  if (!default_engine().detail_state().described.fp64) GTEST_SKIP() << "the device has no fp64";
  check_briefly([](trial& t) { expect_whole(t, weights<double>(t)); });
  check_briefly([](trial& t) { expect_rows(t, weights<double>(t)); });
}

TEST(monotonic, scans_16_bit_floats) {
  check_briefly([](trial& t) { expect_whole(t, weights<bfloat16>(t)); });
  check_briefly([](trial& t) { expect_rows(t, weights<half>(t)); });
}

TEST(monotonic, feeds_an_expression_intervals_that_touch) {
  check_briefly([](trial& t) {
    const auto items = weights<float>(t);
    const auto initial = weight<float>(t);
    const auto output = t.output<cl_float2>();
    const reduction done = scan_into(t.on(), t.input(items), {output, "(float2)(before, total)"},
                                     initial, operation("a + b").monotonic());
    t.ran(done);
    std::vector<float> ends{initial};
    for (const cl_float2& each : t.owner().download<cl_float2>(output.items().first(t.size()))) {
      ASSERT_EQ(each.s[0], ends.back()) << "at " << ends.size() - 1;
      ends.push_back(each.s[1]);
    }
    EXPECT_EQ(done.as<float>(), ends.back());
    EXPECT_TRUE(is_monotonic_sum(items, {0, ends.size()}, ends, true, initial));
  });
}

TEST(monotonic, holds_for_tenths_between_zeros) {
  const engine& e = default_engine();
  std::vector<float> items(40000);
  for (size_t k = 1; k < items.size(); k += 2) items[k] = 0.1F;
  const device_array<float> both(e, items);
  inclusive_scan(e, both, both, sum()).wait();
  EXPECT_TRUE(is_monotonic_sum(items, {0, items.size()}, e.download<float>(both), false, 0.0F));
}

TEST(monotonic, takes_no_other_program_where_it_changes_nothing) {
  const auto is_nested = [](const type& item, const operation& op) {
    const span items(nullptr, item);
    const detail::scan_job job{detail::folding::unseeded(items, op, item), items};
    return recipe_of(job).is_on("MONOTONIC");
  };
  EXPECT_TRUE(is_nested(type_of<float>(), operation::multiplies().monotonic()));
  EXPECT_FALSE(is_nested(type_of<float>(), operation::plus()));
  EXPECT_FALSE(is_nested(type_of<float>(), operation::minimum().monotonic()));
  EXPECT_FALSE(is_nested(type_of<float>(), operation::maximum().monotonic()));
  EXPECT_FALSE(is_nested(type_of<cl_int>(), sum()));

  const engine& e = default_engine();
  const device_array<float> items(e, {1, 2, 3}), totals(e, {}, 2);
  segmented_reduce(e, items, segments::of_length(2), totals).wait();
  const std::uint64_t built = e.statistics().programs_built;
  segmented_reduce(e, items, segments::of_length(2), totals, sum()).wait();
  EXPECT_EQ(e.statistics().programs_built, built);
}

}  // namespace
}  // namespace lanepack::test
