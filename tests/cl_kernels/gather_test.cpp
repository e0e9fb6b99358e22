// Take, repeat, and the selection of rows and segments, against plain loops.
#include "support/offsets.hpp"
#include "support/refusal.hpp"
#include "support/structs.hpp"

namespace lanepack::test {
namespace {

template <class T>
std::vector<T> random_array(trial& t, size_t size) {
  std::vector<T> items(size);
  for (T& item : items) item = t.random_bits<T>();
  return items;
}

template <class T, class Index>
void expect_taken(trial& t, const take_options& options, size_t skew = 0) {
  const auto extent = static_cast<long>(1 + t.draw() % 100);
  const long reach = options.mode == index_mode::raise ? extent : 120;
  const auto items = random_array<T>(t, options.blocks * extent * options.row);
  const auto indices =
      t.make([&](size_t) { return static_cast<Index>(t.draw() % (2 * reach) - reach); });
  std::vector<T> expected;
  for (size_t block = 0; block < options.blocks; ++block) {
    for (const long index : std::vector<long>(indices.begin(), indices.end())) {
      const long at = options.mode == index_mode::clip ? std::clamp(index, 0L, extent - 1)
                                                       : (index % extent + extent) % extent;
      const auto row = items.begin() + (block * extent + at) * options.row;
      expected.insert(expected.end(), row, row + options.row);
    }
  }
  const device_array<T> input(t.owner(), items, items.size(), skew);
  const device_array<T> output(t.owner(), {}, t.bound() * options.blocks * options.row);
  t.ran(take(t.on(), input, t.input(indices), output, options));
  EXPECT_TRUE(output.holds(expected));
}

TEST(take, counts_negative_indices_from_the_end_on_every_variant) {
  check_every_variant([](trial& t) { expect_taken<cl_uint, cl_int>(t, {}); });
}

TEST(take, wraps_structs_at_any_alignment) {
  check_sampled([](trial& t) { expect_taken<point, cl_char>(t, {index_mode::wrap}, 1); });
}

TEST(take, clips_rows_of_each_block) {
  check_sampled([](trial& t) {
    const size_t row = t.size() < 1000 ? 1 + 2 * (t.draw() % 200) : 3;
    expect_taken<cl_uchar, cl_long>(t, {index_mode::clip, row, row == 1 ? 2 : 1 + t.draw() % 2});
  });
}

TEST(take, reports_bad_indices_and_stays_in_bounds) {
  const engine& e = default_engine();
  const device_array<cl_uint> items(e, {3, 4, 5}), output(e, {}, 2);
  for (const cl_int bad : {3, -4, 1 << 30}) {
    EXPECT_THROW(take(e, items, device_array<cl_int>(e, {2, bad}), output).wait(), invalid_data);
  }
  const device_array<cl_int> indices(e, {2, -3});
  take(e, items, indices, output).wait();
  EXPECT_TRUE(output.holds({5, 3}));
  EXPECT_REFUSED(take(e, items.items().first(0), indices, output), "the input is empty");
  EXPECT_REFUSED(take(e, items, indices, items), "overlaps");
  EXPECT_REFUSED(take(e, items, indices, output, {index_mode::raise, 2}), "3 items are not");
  EXPECT_THROW(take(e, items, indices, output.items().first(1)), output_too_small);
}

TEST(take, blames_only_the_bad_one_of_many_calls_in_flight) {
  const engine& e = default_engine();
  const device_array<cl_uint> items(e, {3, 4, 5}), output(e, {}, 1);
  const device_array<cl_int> good(e, {2}), bad(e, {3});
  std::vector<pending> calls;
  while (calls.size() < 200)
    calls.push_back(take(e, items, calls.size() % 3 == 0 ? bad : good, output));
  for (size_t k = 0; k < calls.size(); ++k) {
    if (k % 3 == 0) {
      EXPECT_THROW(calls[k].wait(), invalid_data) << k;
    } else {
      EXPECT_NO_THROW(calls[k].wait()) << k;
    }
  }
}

template <class T, class Count>
void expect_repeated(trial& t) {
  const auto items = random_array<T>(t, t.size());
  const size_t long_one = t.draw() % (2 * t.size() + 1);
  const auto counts = t.make([&](size_t k) -> Count {
    return k == long_one ? 30000 : t.keeps(k) ? t.draw() % 6 : 0;
  });
  std::vector<T> expected;
  for (size_t k = 0; k < items.size(); ++k) expected.insert(expected.end(), counts[k], items[k]);
  const size_t needed = expected.size();
  const size_t capacity = t.draw() % 4 == 0 ? needed / 2 : needed + t.draw() % 2 * 9999;
  expected.resize(std::min(capacity, needed));
  const device_array<T> output(t.owner(), {}, capacity);
  EXPECT_EQ(t.ran(repeat(t.on(), t.input(items), t.input(counts), output)).needed(), needed);
  EXPECT_TRUE(output.holds(expected));
}

TEST(repeat, decodes_runs) {
  check_sampled(expect_repeated<cl_uint, cl_int>);
  check_sampled(expect_repeated<point, cl_int>);
}

TEST(repeat, reports_a_negative_count_and_a_short_output) {
  const engine& e = default_engine();
  const device_array<cl_uint> items(e, {3, 4, 5}), output(e, {}, 4), count(e, {}, 2);
  EXPECT_REFUSED(repeat(e, items, device_array<cl_int>(e, {2, -1, 2}), output).count(), "negative");
  EXPECT_THROW(repeat(e, items, device_array<cl_int>(e, {2, 1, 2}), output).count(),
               output_too_small);
  EXPECT_TRUE(output.holds({3, 3, 4, 5}));
  const device_array<cl_ulong> total(e, {0});
  repeat(call(e).result_to(total), items, device_array<cl_int>(e, {0, 3, 0}), output).wait();
  EXPECT_TRUE(total.holds({3}));
}

/// A byte for each item: 1 where the trial keeps it.
device_array<cl_uchar> flags_for(trial& t) {
  return t.input(t.make([&](size_t k) -> cl_uchar { return t.keeps(k); }));
}

void expect_rows_kept(trial& t, size_t row) {
  const auto items = random_array<cl_ushort>(t, t.size() * row);
  std::vector<cl_ushort> expected;
  for (size_t k = 0; k < items.size(); ++k) {
    if (t.keeps(k / row)) expected.push_back(items[k]);
  }
  const device_array<cl_ushort> input(t.owner(), items, t.bound() * row);
  const auto output =
      t.in_place() ? input : device_array<cl_ushort>(t.owner(), {}, expected.size());
  const call on = t.on().first_index(t.draw() % 2 * 1000);
  EXPECT_EQ(t.ran(copy_rows_if(on, input, output, row, filter::flags(flags_for(t)))).count(),
            expected.size() / row);
  EXPECT_TRUE(output.holds(expected));
}

TEST(rows, short_ones_move_as_items) {
  check_sampled([](trial& t) { expect_rows_kept(t, 3); });
}

TEST(rows, long_ones_are_gathered) {
  const engine& e = default_engine();
  for (unsigned seed = 0; seed < (test_scope() == scope::tiny ? 4 : 24); ++seed) {
    trial t(e, size_t{7} * seed * seed, seed);
    SCOPED_TRACE(t.description());
    expect_rows_kept(t, 40 + 8 * (seed % 3));
  }
}

TEST(segmented_copy_if, gives_the_kept_items_and_their_offsets) {
  check_sampled([](trial& t) {
    const auto items = random_array<cl_uint>(t, t.size());
    const auto offsets = offsets_for<cl_uint>(t);
    std::vector<cl_uint> kept;
    std::vector<cl_uint> moved{0};
    for (size_t s = 0; s + 1 < offsets.size(); ++s) {
      std::copy_if(items.begin() + offsets[s], items.begin() + offsets[s + 1],
                   std::back_inserter(kept), [](cl_uint x) { return x % 2 == 1; });
      moved.push_back(kept.size());
    }
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<cl_uint>();
    const device_array<cl_uint> old_offsets(t.owner(), offsets);
    const auto new_offsets =
        t.in_place() ? old_offsets : device_array<cl_uint>(t.owner(), {}, offsets.size());
    EXPECT_EQ(t.ran(segmented_copy_if(t.on(), {input, output}, {old_offsets, new_offsets}, "x & 1"))
                  .count(),
              kept.size());
    EXPECT_TRUE(output.holds(kept));
    EXPECT_TRUE(new_offsets.holds(moved));
  });
}

TEST(segmented_copy_if, reports_bad_offsets) {
  const engine& e = default_engine();
  const device_array<cl_uint> items(e, {3, 4, 5}), output(e, {}, 3), moved(e, {}, 3);
  for (const auto& bad : std::vector<std::vector<cl_uint>>{{0, 2, 1}, {0, 1, 4}, {0, ~0U, 3}}) {
    const device_array<cl_uint> offsets(e, bad);
    EXPECT_THROW(segmented_copy_if(e, {items, output}, {offsets, moved}, "x & 1").count(),
                 invalid_data);
  }
}

}  // namespace
}  // namespace lanepack::test
