// The sorts, against std::stable_sort.
#include "call/engine_state.hpp"
#include "device/quirks.hpp"
#include "support/keys.hpp"
#include "support/offsets.hpp"
#include "support/refusal.hpp"
#include "support/structs.hpp"

namespace lanepack::test {
namespace {

template <class T>
void expect_sorted(trial& t) {
  const auto keys = random_keys<T>(t);
  const bool descending = t.draw() % 2 == 0;
  expect_in_order(t, keys, going(descending), stable_order(keys, descending, number_of<T>));
}

template <class Key, class Value, size_t Skew = 0>
void expect_sorted_by_key(trial& t) {
  const auto keys = random_keys<Key>(t);
  const bool descending = t.draw() % 2 == 0;
  const auto call = [&](const column& k, const column& v) {
    return sort_by_key(t.on(), k, v, going(descending));
  };
  expect_moved<Value>(t, keys, stable_order(keys, descending, number_of<Key>), call, Skew);
}

TEST(sort, is_stable_on_every_variant) {
  check_every_variant(expect_sorted_by_key<cl_int, cl_uint>);
}

TEST(sort, orders_integers) {
  check_sampled(
      [](trial& t) { t.draw() % 2 == 0 ? expect_sorted<cl_long>(t) : expect_sorted<cl_ulong>(t); });
  check_on(default_engine(), [](trial& t) {
    t.draw() % 2 == 0 ? expect_sorted<cl_char>(t) : expect_sorted<cl_uchar>(t);
  });
}

TEST(sort, orders_floats_as_numpy_does_and_keeps_their_bits) {
  check_sampled(
      [](trial& t) { t.draw() % 2 == 0 ? expect_sorted<half>(t) : expect_sorted<bfloat16>(t); });
  check_on(default_engine(), expect_sorted<float>);
  check_on(default_engine(), expect_sorted<double>);
}

TEST(sort, moves_structs_at_any_alignment) {
  check_sampled(expect_sorted_by_key<cl_short, point, 1>);
}

TEST(sort, orders_by_a_range_of_bits) {
  check_sampled([](trial& t) {
    const auto keys = random_keys<cl_uint>(t);
    const unsigned first = t.draw() % 33, last = first + t.draw() % (33 - first);
    const bool descending = t.draw() % 2 == 0;
    const auto range = [&](cl_ulong x) { return x % (1ULL << last) >> first; };
    expect_in_order(t, keys, going(descending).bits(first, last),
                    stable_order(keys, descending, range));
  });
}

/// Ascending or descending `id / 3`, by a key or by a comparison.
void expect_points_sorted(trial& t, bool compares) {
  const auto ids = random_keys<cl_uint>(t);
  const auto points = t.make([&](size_t k) { return point{ids[k], static_cast<float>(k), 0}; });
  const ordering order =
      compares
          ? ordering::comparing(expression("a.id / by > b.id / by").with("by", 3U))
          : ordering::descending().by(type_of<cl_uint>(), expression("x.id / by").with("by", 3U));
  expect_in_order(t, points, order, stable_order(ids, true, [](cl_uint id) { return id / 3; }));
}

TEST(sort, orders_structs_by_a_key) {
  check_sampled([](trial& t) { expect_points_sorted(t, false); });
}

TEST(sort, orders_structs_by_a_comparison) {
  check_sampled([](trial& t) { expect_points_sorted(t, true); });
}

TEST(sort, compares_items_that_are_too_large_for_local_memory) {
  check_sampled([](trial& t) {
    const auto ids = random_keys<cl_uint>(t);
    const auto records = t.make([&](size_t k) {
      auto made = t.random_bits<record>();
      made.words[7] = ids[k];
      return made;
    });
    expect_in_order(t, records, ordering::comparing("a.words[7] < b.words[7]"),
                    stable_order(ids, false, number_of<cl_uint>));
  });
}

/// Keys that a CPU does not split evenly, or need not split.
TEST(sort, takes_long_inputs_that_are_skewed_or_nearly_in_order) {
  const bool splits = default_engine().variant_for(type_of<cl_uint>(), 1).backend == "vector";
  const size_t size = splits && test_scope() != scope::tiny ? 300'001 : 300;
  for (unsigned kind = 0; kind < 6; ++kind) {
    trial t(default_engine(), size, kind);
    SCOPED_TRACE(t.description());
    const auto keys = t.make([&](size_t k) {
      const auto heavy_tailed =
          t.random_bits<cl_long>() / (cl_long{1} << 62 >> t.draw() % 63 / (1 + t.draw() % 9));
      const auto rising = static_cast<cl_long>(k / 3);
      return std::array<cl_long, 6>{
          heavy_tailed,
          std::abs(heavy_tailed / 2),
          k % 1000 == 0 ? CL_LONG_MAX : t.random_bits<cl_int>(),
          rising,
          k > size / 2 ? rising - 2 : rising,  // Where two cores' shares meet.
          k == size - 1 ? 0 : rising}[kind];
    });
    expect_moved<cl_uint>(
        t, keys, stable_order(keys, false, number_of<cl_long>),
        [&](const column& k, const column& v) { return sort_by_key(t.on(), k, v); });
  }
}

// With one row, PoCL serves a subgroup's atomics in the order of the items. With more it does not.
TEST(sort, does_not_trust_the_order_of_atomics) {
  for (const unsigned rows : {1, 5}) {
    if (rows == 1 && test_scope() != scope::full) continue;
    const engine e = engine_with({"emulated", 8, 16, 1, rows});
    // Only GPUs run this kernel, and PoCL's optimiser would take nine tenths of the test's time.
    if (detail::pocl_version(e.detail_state().described) != 0 && test_scope() != scope::full)
      e.detail_state().programs.extra_options = " -cl-opt-disable";
    for (const auto& holds : {expect_sorted<cl_int>, expect_sorted_by_key<cl_int, cl_uint>}) {
      check_on(e, [&](trial& t) {
        e.detail_state().limits.tries_atomics = true;
        e.detail_state().limits.sorts_few = false;
        e.detail_state().limits.looks_first = t.draw() % 2 == 0;
        holds(t);
      });
    }
  }
}

TEST(argsort, writes_short_and_long_indices) {
  check_sampled([](trial& t) {
    const auto keys = random_keys<cl_int>(t);
    const bool descending = t.draw() % 2 == 0;
    auto order = stable_order(keys, descending, number_of<cl_int>);
    for (cl_uint& index : order) index += 7;
    const auto input = t.input(keys);
    const auto expect_indices = [&](auto zero) {
      const auto indices = t.output<decltype(zero)>();
      t.ran(argsort(t.on().first_index(7), input, indices, going(descending)));
      EXPECT_TRUE(indices.holds({order.begin(), order.end()}));
    };
    t.draw() % 2 == 0 ? expect_indices(cl_uint{}) : expect_indices(cl_long{});
    EXPECT_TRUE(input.holds(keys));
  });
}

TEST(segmented_sort, by_offsets) {
  check_sampled([](trial& t) {
    const auto keys = random_keys<cl_int>(t);
    const auto offsets = offsets_for<cl_int>(t);
    const device_array<cl_int> on_device(t.owner(), offsets);
    const auto order =
        stable_order(keys, false, number_of<cl_int>, {offsets.begin(), offsets.end()});
    expect_moved<cl_uint>(t, keys, order, [&](const column& k, const column& v) {
      return segmented_sort_by_key(t.on(), k, v, segments::by_offsets(on_device));
    });
  });
}

/// Their lengths are of every order up to a few tiles, so that they take different numbers of
/// merges.
TEST(segmented_sort, takes_keys_alone_in_segments_of_mixed_lengths) {
  check_sampled([](trial& t) {
    std::vector<size_t> edges{0};
    while (edges.back() < t.size())
      edges.push_back(
          std::min(edges.back() + t.draw() % (t.size() >> t.draw() % 12 | 3), t.size()));
    const auto expect_sorted_as = [&](const auto& keys) {
      using key = typename std::decay_t<decltype(keys)>::value_type;
      const auto input = t.input(keys);
      const auto output = t.in_place() ? input : t.output<key>();
      const device_array<cl_ulong> offsets(t.owner(), {edges.begin(), edges.end()});
      t.ran(segmented_sort(t.on(), input, segments::by_offsets(offsets), output, going(true)));
      EXPECT_TRUE(output.holds(in_order(keys, stable_order(keys, true, number_of<key>, edges))));
    };
    t.draw() % 2 == 0 ? expect_sorted_as(random_keys<cl_short>(t))
                      : expect_sorted_as(random_keys<double>(t));
  });
}

void expect_sorted_in_rows(trial& t, size_t length) {
  const auto keys = random_keys<cl_int>(t);
  std::vector<size_t> edges{0};
  while (edges.back() != t.size())
    edges.push_back(edges.back() + std::min(length, t.size() - edges.back()));
  expect_moved<cl_uint>(t, keys, stable_order(keys, true, number_of<cl_int>, edges),
                        [&](const column& k, const column& v) {
                          return segmented_sort_by_key(t.on(), k, v, segments::of_length(length),
                                                       going(true));
                        });
}

TEST(segmented_sort, by_one_length) {
  check_sampled([](trial& t) {
    expect_sorted_in_rows(
        t, std::array<size_t, 6>{1, 3, 50, 1000, t.size() / 2 + 1, ~size_t{0}}[t.draw() % 6]);
  });
}

TEST(segmented_sort, merges_all_the_runs_of_a_few_items_at_once) {
  const bool is_gpu = default_engine().detail_state().described.kind == "gpu";
  const engine e = is_gpu ? engine_with() : engine_with({"emulated", 8, 16, 1, 1});
  const size_t most = test_scope() == scope::tiny ? 1025 : is_gpu ? 16'384 : 4096;
  unsigned seed = 0;
  for (const size_t size : {1025, 2048, 2049, 4096, 6145, 8193, 16'384}) {
    for (const size_t length : {size, size / 2 + 7}) {
      if (size > most || (test_scope() == scope::tiny && length != size)) continue;
      trial t(e, size, ++seed);
      SCOPED_TRACE(t.description());
      expect_sorted_in_rows(t, length);
    }
  }
}

TEST(segmented_sort, takes_long_computed_rows_one_by_one) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  const engine& e = default_engine();
  constexpr size_t row = (1 << 20) + 3, size = 2 * row + 5;
  const device_array<cl_long> output(e, {}, size);
  segmented_sort(e, span::generated(type_of<cl_long>(), size, "i"), segments::of_length(row),
                 output, going(true))
      .wait();
  std::vector<cl_long> expected(size);
  for (size_t k = 0; k < size; ++k)
    expected[k] = static_cast<cl_long>(std::min(k / row * row + row, size) - 1 - k % row);
  EXPECT_TRUE(output.holds(expected));
}

TEST(segmented_sort, copies_what_the_offsets_leave_out_and_reports_bad_ones) {
  const engine& e = default_engine();
  const device_array<cl_int> keys(e, {9, 8, 7, 6, 5, 4, 3});
  const device_array<cl_uint> values(e, {0, 1, 2, 3, 4, 5, 6});
  const auto by = [&](const std::vector<cl_int>& offsets) {
    const device_array<cl_int> on_device(e, offsets);
    segmented_sort_by_key(e, {keys, keys}, {values, values}, segments::by_offsets(on_device))
        .wait();
  };
  for (const auto& bad : std::vector<std::vector<cl_int>>{{0, 5, 2}, {0, 8}, {-1, 3}, {9}})
    EXPECT_THROW(by(bad), invalid_data);
  EXPECT_TRUE(keys.holds({9, 8, 7, 6, 5, 4, 3}));
  by({2, 4, 4, 6});
  EXPECT_TRUE(keys.holds({9, 8, 6, 7, 4, 5, 3}));
}

TEST(sort, passes_the_cases_that_broke_others) {
  const engine& e = default_engine();
  const auto sorts_to = [&](const auto& keys, const ordering& order,
                            const std::vector<cl_uint>& right) {
    const device_array<typename std::decay_t<decltype(keys)>::value_type> input(e, keys);
    const device_array<cl_uint> indices(e, {}, keys.size());
    argsort(e, input, indices, order).wait();
    return indices.holds(right);
  };
  EXPECT_TRUE(sorts_to(std::vector{0.F, -0.F, -1.F, 0.F, -0.F}, going(false), {2, 0, 1, 3, 4}));
  EXPECT_TRUE(sorts_to(std::vector{2.F, NAN, 9.F, -INFINITY}, going(true), {2, 0, 3, 1}));
  EXPECT_TRUE(sorts_to(std::vector{5, 7, 5, 7, 6}, going(true), {1, 3, 4, 0, 2}));
  const std::vector<cl_ulong> wide{(1ULL << 63) + 1, (1ULL << 40) + 7, 5, (1ULL << 40) + 2};
  EXPECT_TRUE(sorts_to(wide, going(false).bits(40, 64), {2, 1, 3, 0}));
  EXPECT_TRUE(sorts_to(wide, going(false).bits(0, 0), {0, 1, 2, 3}));

  const device_array<float> zeros(e, {0.F, -0.F, -1.F, 0.F, -0.F});
  sort(e, zeros, zeros).wait();
  EXPECT_TRUE(zeros.holds({-1.F, 0.F, -0.F, 0.F, -0.F}));
}

TEST(sorted_unique, counts_all_nans_as_one_and_both_zeros) {
  const engine& e = default_engine();
  const device_array<float> input(e, {3, NAN, -0.F, 3, 0, -NAN, -1, 3}), items(e, {}, 8);
  const device_array<cl_uint> counts(e, {}, 4);
  EXPECT_EQ(sorted_unique(e, input, items, counts).count(), 4U);
  EXPECT_TRUE(counts.holds({1, 2, 3, 2}));
  const auto distinct = e.download<float>(items.items().first(4));
  EXPECT_EQ(std::vector(distinct.begin(), distinct.end() - 1), (std::vector<float>{-1, 0, 3}));
  EXPECT_TRUE(std::isnan(distinct[3]));
  EXPECT_THROW(sorted_unique(e, input, items, counts.items().first(3)).count(), output_too_small);
}

TEST(sort, takes_one_copy_of_the_data_and_5_percent_as_scratch) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  constexpr size_t size = (1 << 21) + 1, allowance = 4 << 20;
  const device_array<cl_int> keys(default_engine(), iota(size));
  const device_array<cl_long> indices(default_engine(), {}, size);
  const engine e = engine_with();
  argsort(e, keys, indices, going(true)).wait();
  EXPECT_LE(e.statistics().scratch_bytes, size * (4 + 8) * 105 / 100 + allowance);
}

TEST(sort, refuses_what_it_cannot_do) {
  const engine& e = default_engine();
  const device_array<cl_int> a(e, iota(10)), b(e, iota(10)), c(e, iota(10));
  const span& all = a.items();
  const device_array<point> points(e, {}, 2);
  EXPECT_REFUSED(sort(e, points, points), "give a key");
  EXPECT_REFUSED(sort(e, all.subspan(1), all), "overlaps its input");
  EXPECT_REFUSED(sort(e, all.transformed(type_of<cl_int>(), "-x"), all), "overlaps its input");
  EXPECT_REFUSED(sort_by_key(e, {a, b}, {c, a}), "overlaps the keys");
  EXPECT_REFUSED(sort_by_key(e, {a, b}, {b, c}), "overlaps the values");
  EXPECT_REFUSED(sort_by_key(e, {a, a}, {b.items().first(9), b}), "10 keys and 9 values");
  EXPECT_REFUSED(argsort(e, a, a), "overlaps the input");
  EXPECT_REFUSED(sort(e, a, a, going(false).bits(8, 33)), "int has 32");
  EXPECT_REFUSED(going(false).bits(8, 7), "before its first");
  EXPECT_REFUSED(going(false).by(type_of<cl_int2>(), "x"), "not int2");
  EXPECT_REFUSED(ordering::comparing("a < b").bits(0, 1), "not both");
  EXPECT_REFUSED(segmented_sort(e, a, segments::by_heads("x"), a), "by offsets or by a length");
  EXPECT_REFUSED(sort(e, a, a, going(false).by(type_of<cl_int>(), "x + i")), "the key 'x + i'");
  EXPECT_THROW(sort(e, a, b.items().first(9)), output_too_small);
  const buffer blind(clCreateBuffer(e.context(), CL_MEM_WRITE_ONLY, 40, nullptr, nullptr));
  EXPECT_REFUSED(sort(e, a, span_of<cl_int>(blind)), "write-only");
  EXPECT_TRUE(a.holds(iota(10)));
}

}  // namespace
}  // namespace lanepack::test
