// Reductions and scans along an axis, against a loop over each line.
#include "support/keys.hpp"
#include "support/refusal.hpp"
#include "support/structs.hpp"

namespace lanepack::test {
namespace {

/// Whole blocks of a trial's items. Where there is room, a length on the device leaves one out.
struct blocks {
  explicit blocks(trial& t) : on(t.owner()) {
    const size_t size = std::max<size_t>(t.size(), 1);
    const auto some_of = [&](size_t most) {
      return 1 + t.draw() % std::min(most, std::array<size_t, 4>{1, 20, 300, most}[t.draw() % 4]);
    };
    along.step = some_of(size);
    along.length = t.draw() % 2 == 0 ? size / along.step : some_of(size / along.step);
    count = t.size() / items_each();
    has_spare = (count + 1) * items_each() <= t.bound();
    length = t.owner().upload(std::vector<cl_ulong>{count});
    if (has_spare) on = on.length_from(span_of<cl_ulong>(length));
  }

  size_t items_each() const { return along.length * along.step; }
  span of(const span& items) const { return items.first((count + has_spare) * items_each()); }

  /// For each line, `fold` of the position of its first item.
  template <class Fold>
  auto totals(Fold fold) const {
    std::vector<decltype(fold(size_t{}))> made(count * along.step);
    for (size_t k = 0; k < made.size(); ++k)
      made[k] = fold(k / along.step * items_each() + k % along.step);
    return made;
  }

  axis along{};
  size_t count;
  bool has_spare;
  buffer length;
  call on;
};

TEST(reduce_along, adds_shares_that_know_their_index) {
  check_sampled([](trial& t) {
    const blocks all(t);
    const auto items = t.make([&](size_t) { return t.random_bits<cl_short>(); });
    const auto output = t.output<cl_long>();
    t.ran(reduce_along(all.on.first_index(5), all.of(t.input(items)), all.along, output,
                       operation::plus().of("x * (long)i")));
    EXPECT_TRUE(output.holds(all.totals([&](size_t at) {
      cl_long sum = 0;
      for (size_t j = 0; j < all.along.length; ++j, at += all.along.step)
        sum += items[at] * static_cast<cl_long>(at + 5);
      return sum;
    }))) << all.along.length
         << " rows of " << all.along.step;
  });
}

TEST(reduce_along, keeps_the_order_after_an_initial_value) {
  check_sampled([](trial& t) {
    const blocks all(t);
    const auto items = t.make([&](size_t) {
      return affine{t.random_bits<cl_uint>() | 1, t.random_bits<cl_uint>()};
    });
    const affine initial{3, 7};
    const auto output = t.output<affine>();
    t.ran(reduce_along(all.on, all.of(t.input(items)), all.along, output, initial,
                       operation("then(a, b)")));
    EXPECT_TRUE(output.holds(all.totals([&](size_t at) {
      affine total = initial;
      for (size_t j = 0; j < all.along.length; ++j)
        total = then(total, items[at + j * all.along.step]);
      return total;
    }))) << all.along.length
         << " rows of " << all.along.step;
  });
}

TEST(scan_along, keeps_the_order) {
  check_sampled([](trial& t) {
    const blocks all(t);
    auto items = t.make([&](size_t) {
      return affine{t.random_bits<cl_uint>() | 1, t.random_bits<cl_uint>()};
    });
    items.resize(all.count * all.items_each());
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<affine>();
    const bool exclusive = t.draw() % 2 == 0;
    const affine initial = exclusive ? affine{3, 7} : affine{1, 0};
    const operation op("then(a, b)");
    t.ran(exclusive ? exclusive_scan_along(all.on, all.of(input), all.along, output, initial, op)
                    : inclusive_scan_along(all.on, all.of(input), all.along, output, op));
    for (size_t at : all.totals([](size_t first) { return first; })) {
      affine total = initial;
      for (size_t j = 0; j < all.along.length; ++j, at += all.along.step) {
        const affine before = std::exchange(total, then(total, items[at]));
        items[at] = exclusive ? before : total;
      }
    }
    EXPECT_TRUE(output.holds(items)) << all.along.length << " rows of " << all.along.step;
  });
}

TEST(scan_along, never_lets_a_sum_fall_and_is_level_on_a_zero) {
  trial t(default_engine(), test_scope() == scope::tiny ? 600 : 300'000, 1);
  const auto items =
      t.make([&](size_t) { return static_cast<float>(t.draw() % 2 * (t.draw() % 999)) / 7; });
  const device_array<float> input(t.owner(), items), output(t.owner(), {}, items.size());
  exclusive_scan_along(t.owner(), input, {items.size() / 3, 3}, output, 0.3F).wait();
  const std::vector<float> sums = t.owner().download<float>(output);
  for (size_t k = 0; k + 3 < sums.size(); ++k)
    ASSERT_TRUE(items[k] == 0 ? sums[k + 3] == sums[k] : sums[k + 3] >= sums[k]) << k;
}

template <class T, class Index, bool Greatest>
void expect_found(trial& t) {
  const blocks all(t);
  const auto items = random_keys<T>(t);
  const auto indices = t.output<Index>();
  t.ran((Greatest ? arg_max_along : arg_min_along)(all.on.first_index(9), all.of(t.input(items)),
                                                   all.along, indices));
  EXPECT_TRUE(indices.holds(all.totals([&](size_t at) {
    const auto item = [&](size_t j) { return number_of(items[at + j * all.along.step]); };
    size_t best = 0;
    for (size_t j = 1; j < all.along.length && !std::isnan(item(best)); ++j) {
      if (std::isnan(item(j)) || (Greatest ? item(j) > item(best) : item(j) < item(best))) best = j;
    }
    return static_cast<Index>(best);
  }))) << all.along.length
       << " rows of " << all.along.step;
}

TEST(arg_max_along, finds_the_first_greatest_or_nan) {
  check_sampled(expect_found<float, cl_long, true>);
}

TEST(arg_min_along, finds_the_first_least) {
  check_on(default_engine(), expect_found<cl_char, cl_uint, false>);
}

TEST(reduce_along, takes_several_passes_over_a_long_line) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  constexpr cl_ulong rows = 2'200'001;
  const device_array<cl_ulong> sums(default_engine(), {}, 2);
  reduce_along(default_engine(), span::generated(type_of<cl_ulong>(), 2 * rows, "i"), {rows, 2},
               sums)
      .wait();
  EXPECT_TRUE(sums.holds({rows * (rows - 1), rows * rows}));
}

TEST(reduce_along, refuses_what_it_cannot_do) {
  const engine& e = default_engine();
  const device_array<cl_int> items(e, iota(12)), output(e, {}, 4);
  EXPECT_REFUSED(reduce_along(e, items, {5, 2}, output), "12 items are not blocks of 5 rows of 2");
  EXPECT_REFUSED(reduce_along(e, items, {0, 2}, output), "at least 1");
  EXPECT_REFUSED(reduce_along(e, items, {3, 4}, items), "overlaps the input");
  EXPECT_REFUSED(arg_max_along(e, items, {3, 4}, device_array<float>(e, {}, 4)), "not float");
  EXPECT_REFUSED(inclusive_scan_along(e, items.items().subspan(2), {5, 2}, items),
                 "overlaps the input");
  EXPECT_THROW(reduce_along(e, items, {2, 3}, output), output_too_small);
  EXPECT_TRUE(output.holds({}));
}

}  // namespace
}  // namespace lanepack::test
