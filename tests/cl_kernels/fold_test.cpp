// Scans and reductions, against the standard library.
#include <cmath>
#include <numeric>

#include "call/engine_state.hpp"
#include "support/structs.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

std::string bytes_of(const value& held) {
  return {static_cast<const char*>(held.data()), held.item_type().size()};
}

template <class T, class Combine>
void expect_scans(trial& t, const std::vector<T>& items, T initial, const operation& op,
                  Combine combine) {
  std::vector<T> expected(items.size());
  const auto input = t.input(items);
  const auto output = t.in_place() ? input : t.output<T>();
  if (t.draw() % 2 == 0) {
    std::inclusive_scan(items.begin(), items.end(), expected.begin(), combine);
    t.ran(inclusive_scan(t.on(), input, output, op));
  } else {
    std::exclusive_scan(items.begin(), items.end(), expected.begin(), initial, combine);
    t.ran(exclusive_scan(t.on(), input, output, initial, op));
  }
  EXPECT_TRUE(output.holds(expected));
}

template <class T, class Combine>
void expect_reduces(trial& t, const std::vector<T>& items, T initial, const operation& op,
                    Combine combine) {
  const bool seeded = items.empty() || t.draw() % 2 == 0;
  const T expected = seeded ? std::accumulate(items.begin(), items.end(), initial, combine)
                            : std::accumulate(items.begin() + 1, items.end(), items[0], combine);
  const auto input = t.input(items);
  const auto done =
      seeded ? reduce(t.on(), input, initial, op) : reduce(t.on(), input, type_of<T>(), op);
  EXPECT_EQ(bytes_of(t.ran(done).get()), bytes_of(expected));
}

/// Random items of one type under one operator, scanned or reduced.
template <class T, class Combine>
property folds(bool scans, const operation& op, Combine combine, void (*adjust)(T&) = nullptr) {
  return [=](trial& t) {
    const auto draw = [&](size_t) {
      T item = t.random_bits<T>();
      if (adjust != nullptr) adjust(item);
      return item;
    };
    (scans ? expect_scans<T, Combine> : expect_reduces<T, Combine>)(t, t.make(draw), draw(0), op,
                                                                    combine);
  };
}

class fold : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(, fold, testing::Bool(),
                         [](auto& info) { return info.param ? "scan" : "reduce"; });

TEST_P(fold, adds_on_every_variant) {
  check_every_variant(folds<cl_uint>(GetParam(), operation::plus(), std::plus<>()));
}

TEST_P(fold, keeps_the_order_of_an_operator_that_needs_it) {
  check_sampled(folds<affine>(GetParam(), "then(a, b)", then, [](affine& f) { f.scale |= 1; }));
}

TEST_P(fold, takes_accumulators_of_256_bytes) {
  const auto merge = [](record a, const record& b) {
    for (size_t k = 1; k < a.words.size(); ++k) a.words[k] += b.words[k];
    return a;
  };
  check_sampled(folds<record>(GetParam(), "merge(a, b)", merge));
}

TEST_P(fold, takes_vectors) {
  const auto lower = [](cl_short4 a, cl_short4 b) {
    for (int k = 0; k < 4; ++k) a.s[k] = std::min(a.s[k], b.s[k]);
    return a;
  };
  check_sampled(folds<cl_short4>(GetParam(), operation::minimum(), lower));
}

TEST_P(fold, never_shows_the_operator_padding) {
  const device_array<cl_uint> alarm(default_engine(), {0});
  const operation op = expression("witness(a, alarm) + witness(b, alarm) - 1")
                           .with_source(source("witness.cl"))
                           .with("alarm", alarm.items());
  const auto combine = [](cl_uint a, cl_uint b) { return a + b - 1; };
  const auto mark = [](cl_uint& x) { x = x << 8 | 1; };
  check_sampled(folds<cl_uint>(GetParam(), op, combine, mark));
  check_sampled(folds<cl_uint>(GetParam(), op.commutative(), combine, mark));
  EXPECT_TRUE(alarm.holds({0}));
}

TEST(scan, accumulates_in_the_outputs_type) {
  check_sampled([](trial& t) {
    const auto items = t.make([&](size_t) { return t.random_bits<cl_char>(); });
    std::vector<cl_long> expected(items.size());
    std::exclusive_scan(items.begin(), items.end(), expected.begin(), cl_long{0});
    const auto output = t.output<cl_long>();
    t.ran(exclusive_scan(t.on(), t.input(items), output));
    EXPECT_TRUE(output.holds(expected));
  });
}

TEST(scan, gives_floats_the_same_bits_however_tiles_are_held_up) {
  check_sampled([](trial& t) {
    const auto items = t.make([&](size_t) { return static_cast<float>(t.draw() % 1000) / 7; });
    const auto input = t.input(items);
    const auto first = t.output<float>();
    const auto second = t.output<float>();
    t.ran(inclusive_scan(t.on(), input, first));
    auto& withheld = t.on().detail_settings().owner.detail_state().limits.withheld;
    withheld = withheld == 0 ? 0x00401202 : 0;
    t.ran(inclusive_scan(t.on(), input, second));
    const auto scanned = default_engine().download<float>(first.items().first(t.size()));
    EXPECT_TRUE(second.holds(scanned));
    const double exact = std::accumulate(items.begin(), items.end(), 0.0);
    EXPECT_NEAR(scanned.empty() ? 0 : scanned.back(), exact, 1e-4 * exact);
  });
}

TEST(reduce, has_the_built_in_operators_and_their_identities) {
  const engine& e = default_engine();
  const device_array<cl_short> input(e, {-3, 7, 5, -1});
  const std::vector<std::tuple<operation, int, int>> cases{
      {operation::multiplies(), 105, 1}, {operation::maximum(), 7, -32768},
      {operation::bit_and(), 5, -1},     {operation::bit_or(), -1, 0},
      {operation::bit_xor(), 0, 0},      {operation::minimum(), -3, 32767}};
  for (const auto& [op, total, of_none] : cases) {
    EXPECT_EQ(reduce(e, input, type_of<cl_short>(), op).as<cl_short>(), total);
    EXPECT_EQ(reduce(e, input.items().first(0), type_of<cl_short>(), op).as<cl_short>(), of_none);
  }
}

TEST(reduce, lets_a_nan_win) {
  const device_array<float> input(default_engine(), {1, NAN, 3});
  EXPECT_TRUE(std::isnan(reduce(default_engine(), input, 0.0F, operation::maximum()).as<float>()));
}

TEST(reduce, transforms_items_with_their_index) {
  const device_array<int> input(default_engine(), iota(1000));
  const auto squares = operation::plus().of("x * i");
  EXPECT_EQ(reduce(default_engine(), input, cl_ulong{0}, squares).as<cl_ulong>(), 332833500U);
}

TEST(reduce, accumulates_halves_in_float) {
  const device_array<half> ones(default_engine(), std::vector<half>(4096, {0x3c00}));
  EXPECT_EQ(reduce(default_engine(), ones, type_of<half>()).as<half>().bits, 0x6c00);  // 4096
}

template <class T>
void expect_found(trial& t, const extremum& found, const std::vector<T>& items, size_t index) {
  EXPECT_EQ(t.ran(found).index(),
            items.empty() ? std::nullopt : std::optional<std::uint64_t>(index));
  if (items.empty()) return;
  EXPECT_EQ(bytes_of(found.item()), bytes_of(items[index]));
}

TEST(extreme, arg_min_finds_the_first_smallest) {
  check_sampled([](trial& t) {
    const auto items =
        t.make([&](size_t) { return static_cast<cl_short>(t.draw() % 2000 - 1000); });
    expect_found(t, arg_min(t.on(), t.input(items)), items,
                 std::min_element(items.begin(), items.end()) - items.begin());
  });
}

TEST(extreme, arg_max_finds_the_first_nan_or_else_the_first_largest) {
  check_sampled([](trial& t) {
    auto items = t.make([&](size_t) { return static_cast<float>(t.draw() % 3000) - 4000; });
    auto best = std::max_element(items.begin(), items.end());
    if (!items.empty() && t.draw() % 2 == 0) {
      for (int k = 0; k < 3; ++k) items[t.draw() % items.size()] = NAN;
      best = std::find_if(items.begin(), items.end(), [](float x) { return std::isnan(x); });
    }
    expect_found(t, arg_max(t.on(), t.input(items)), items, best - items.begin());
  });
}

}  // namespace
}  // namespace lanepack::test
