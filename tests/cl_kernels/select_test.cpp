// The other members of the select family, against the standard library.
#include "call/engine_state.hpp"
#include "support/structs.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

/// Odd where the trial keeps the item.
std::vector<cl_uint> marked(trial& t) {
  return t.make([&](size_t k) { return (t.random_bits<cl_uint>() & ~1U) | (t.keeps(k) ? 1 : 0); });
}

std::vector<cl_uint> sorted(std::vector<cl_uint> items) {
  std::sort(items.begin(), items.end());
  return items;
}

template <class T>
std::vector<T> random_items(trial& t) {
  return t.make([&](size_t) { return t.random_bits<T>(); });
}

std::vector<cl_uchar> packed_bits(const trial& t, size_t first_bit, size_t bits) {
  std::vector<cl_uchar> bytes((first_bit + bits + 7) / 8);
  for (size_t k = 0; k < t.size(); ++k)
    bytes[(first_bit + k) / 8] |= (t.keeps(k) ? 1 : 0) << (first_bit + k) % 8;
  return bytes;
}

template <class T>
void expect_copied(trial& t, const filter& keep) {
  const auto items = random_items<T>(t);
  const auto input = t.input(items);
  const auto output = t.in_place() ? input : t.output<T>();
  EXPECT_EQ(t.ran(copy_if(t.on(), input, output, keep)).count(), t.kept(items).size());
  EXPECT_TRUE(output.holds(t.kept(items)));
}

TEST(select, by_flags_that_are_not_just_0_and_1) {
  check_sampled([](trial& t) {
    const auto flags =
        t.input(t.make([&](size_t k) -> cl_uchar { return t.keeps(k) ? 1 + t.draw() % 255 : 0; }));
    expect_copied<cl_uint>(t, filter::flags(flags));
  });
}

TEST(select, by_stencil) {
  check_sampled([](trial& t) {
    const auto stencil = t.input(marked(t));
    expect_copied<cl_ushort>(t, !filter::stencil(stencil, "x % 2 == 0"));
  });
}

TEST(select, by_bitmask_from_any_bit) {
  check_sampled([](trial& t) {
    const size_t first_bit = t.draw() % 20;
    const size_t bits = t.output<cl_uchar>().items().size();
    const buffer bytes = default_engine().upload(packed_bits(t, first_bit, bits));
    expect_copied<cl_ulong>(t, filter::bitmask(span_of<cl_uchar>(bytes), bits, first_bit));
  });
}

TEST(select, remove_if_works_in_place) {
  check_sampled([](trial& t) {
    const auto items = marked(t);
    const auto data = t.input(items);
    EXPECT_EQ(t.ran(remove_if(t.on(), data, "x & 1")).count(), t.kept(items, false).size());
    EXPECT_TRUE(data.holds(t.kept(items, false)));
  });
}

TEST(select, unordered_keeps_the_same_items) {
  check_sampled([](trial& t) {
    const auto items = marked(t);
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<cl_uint>();
    const auto expected = t.kept(items);
    ASSERT_EQ(t.ran(copy_if_unordered(t.on(), input, output, "x & 1")).count(), expected.size());
    const auto written = default_engine().download<cl_uint>(output.items().first(expected.size()));
    EXPECT_TRUE(output.holds(written));
    EXPECT_TRUE(sorted(written) == sorted(expected));
  });
}

TEST(select, counts) {
  check_sampled([](trial& t) {
    const auto items = marked(t);
    EXPECT_EQ(t.ran(count_if(t.on(), t.input(items), "x & 1")).count(), t.kept(items).size());
  });
}

TEST(select, writes_indices_and_passes_them_as_i) {
  check_sampled([](trial& t) {
    constexpr std::uint64_t first = (1ULL << 32) - 100;
    // Each item holds its own index, so the predicate can check `i`.
    const auto input = t.input(
        t.make([&](size_t k) -> cl_uint { return 2 * (first + k) + (t.keeps(k) ? 1 : 0); }));
    const auto output = t.output<std::int64_t>();
    const auto expected =
        t.kept(t.make([&](size_t k) { return static_cast<std::int64_t>(first + k); }));
    const char* odd = "x == (uint)(2 * i + 1) && i >= 0xffffff00";
    EXPECT_EQ(t.ran(indices_if(t.on().first_index(first), input, output, odd)).count(),
              expected.size());
    EXPECT_TRUE(output.holds(expected));
  });
}

TEST(select, writes_a_bitmask) {
  check_sampled([](trial& t) {
    const auto items = marked(t);
    const auto bytes = t.output<cl_uchar>();
    EXPECT_EQ(t.ran(bitmask_if(t.on(), t.input(items), bytes, "x & 1")).count(),
              t.kept(items).size());
    EXPECT_TRUE(bytes.holds(packed_bits(t, 0, t.size())));
  });
}

TEST(select, transforms_only_the_kept_and_tests_only_real_items) {
  check_sampled([](trial& t) {
    // The witness accepts a low byte of 1, which the predicate makes of any real item, and which
    // the transform finds only in kept ones.
    const auto items =
        t.make([&](size_t k) -> cl_uint { return t.draw() << 8 | (t.keeps(k) ? 1 : 3); });
    const device_array<cl_uint> alarm(default_engine(), {0});
    const auto watched = [&](const char* text) {
      return expression(text).with_source(source("witness.cl")).with("alarm", alarm.items());
    };
    const auto output = t.output<cl_long>();
    std::vector<cl_long> expected;
    for (const cl_uint item : t.kept(items)) expected.push_back(-3 * cl_long{item});
    const auto done =
        transform_if(t.on(), t.input(items), output, watched("-3l * witness(x, alarm)"),
                     watched("witness(x & ~2u, alarm) == x"));
    EXPECT_EQ(t.ran(done).count(), expected.size());
    EXPECT_TRUE(output.holds(expected));
    EXPECT_TRUE(alarm.holds({0}));
  });
}

TEST(select, filters_columns_by_one_of_them) {
  check_sampled([](trial& t) {
    const auto keys = marked(t);
    const auto bytes = random_items<cl_uchar>(t);
    const auto points = random_items<point>(t);
    const auto key_input = t.input(keys);
    const auto key_output = t.in_place() ? key_input : t.output<cl_uint>();
    const auto byte_data = t.input(bytes);
    const auto point_input = t.input(points);
    const auto point_output = t.output<point>();
    const std::vector<column> columns{
        {key_input, key_output}, {byte_data, byte_data}, {point_input, point_output}};
    EXPECT_EQ(t.ran(copy_if(t.on(), columns, filter::stencil(key_input, "x & 1"))).count(),
              t.kept(keys).size());
    EXPECT_TRUE(key_output.holds(t.kept(keys)));
    EXPECT_TRUE(byte_data.holds(t.kept(bytes)));
    EXPECT_TRUE(point_output.holds(t.kept(points)));
  });
}

TEST(partition, into_two_outputs_or_one) {
  check_sampled([](trial& t) {
    auto items = marked(t);
    const auto input = t.input(items);
    const auto kept = t.output<cl_uint>();
    const auto dropped = t.in_place() ? input : t.output<cl_uint>();
    EXPECT_EQ(t.ran(partition_copy(t.on(), input, kept, dropped, "x & 1")).count(),
              t.kept(items).size());
    EXPECT_TRUE(kept.holds(t.kept(items)));
    EXPECT_TRUE(dropped.holds(t.kept(items, false)));

    const auto again = t.input(items);
    const auto output = t.in_place() ? again : t.output<cl_uint>();
    const auto end =
        std::stable_partition(items.begin(), items.end(), [](cl_uint x) { return x & 1; });
    EXPECT_EQ(t.ran(stable_partition(t.on(), again, output, "x & 1")).count(), end - items.begin());
    EXPECT_TRUE(output.holds(items));
  });
}

/// A run starts at the first item, and wherever the trial keeps one. Values come back later.
template <class T>
std::vector<T> runs(trial& t) {
  T current = 0;
  return t.make(
      [&](size_t k) { return current = t.keeps(k) ? (current + 1 + t.draw() % 2) % 3 : current; });
}

TEST(unique, keeps_the_first_of_each_run) {
  check_sampled([](trial& t) {
    auto items = runs<cl_int>(t);
    const auto input = t.input(items);
    const auto output = t.in_place() ? input : t.output<cl_int>();
    items.erase(std::unique(items.begin(), items.end()), items.end());
    EXPECT_EQ(t.ran(unique(t.on(), input, output)).count(), items.size());
    EXPECT_TRUE(output.holds(items));
  });
}

TEST(unique, by_key_with_the_users_equality) {
  check_sampled([](trial& t) {
    auto keys = runs<cl_ushort>(t);
    for (cl_ushort& key : keys) key += t.draw() % 100 * 256;
    const auto values = random_items<cl_ulong>(t);
    std::vector<cl_ushort> first_keys;
    std::vector<cl_ulong> first_values;
    for (size_t k = 0; k < keys.size(); ++k) {
      if (k != 0 && keys[k] % 256 == keys[k - 1] % 256) continue;
      first_keys.push_back(keys[k]);
      first_values.push_back(values[k]);
    }
    const auto key_input = t.input(keys);
    const auto value_input = t.input(values);
    const auto key_output = t.in_place() ? key_input : t.output<cl_ushort>();
    const auto value_output = t.in_place() ? value_input : t.output<cl_ulong>();
    const auto done = unique_by_key(t.on(), {key_input, key_output}, {value_input, value_output},
                                    "a % 256 == b % 256");
    EXPECT_EQ(t.ran(done).count(), first_keys.size());
    EXPECT_TRUE(key_output.holds(first_keys));
    EXPECT_TRUE(value_output.holds(first_values));
  });
}

template <class Length>
void expect_encoded(trial& t) {
  const auto items = runs<cl_uchar>(t);
  std::vector<cl_uchar> firsts;
  std::vector<Length> lengths;
  for (auto run = items.begin(); run != items.end(); run += lengths.back()) {
    firsts.push_back(*run);
    lengths.push_back(std::find_if(run, items.end(), [&](cl_uchar x) { return x != *run; }) - run);
  }
  const auto input = t.input(items);
  const auto first_output = t.in_place() ? input : t.output<cl_uchar>();
  const auto length_output = t.output<Length>();
  EXPECT_EQ(t.ran(run_length_encode(t.on(), input, first_output, length_output)).count(),
            firsts.size());
  EXPECT_TRUE(first_output.holds(firsts));
  EXPECT_TRUE(length_output.holds(lengths));
}

TEST(unique, finds_neighbours_that_another_output_has_overwritten) {
  const engine e = engine_with();
  e.detail_state().limits.staged_bytes = 1;
  const variant shape = e.variant_for(type_of<int>(), 1);
  const size_t size = size_t{2} * shape.work_group * shape.rows * shape.run + 3;
  // Every item is a run. Each length, 1, lands on an item that the next launch compares with a 1.
  std::vector<int> items(size);
  for (size_t k = 0; k < size; ++k) items[k] = k % 2 == 0 ? 1 : 2;
  const device_array<int> input(e, items);
  const device_array<int> firsts(e, {}, size);
  EXPECT_EQ(run_length_encode(e, input, firsts, input).count(), size);
  EXPECT_TRUE(firsts.holds(items));
  EXPECT_TRUE(input.holds(std::vector<int>(size, 1)));
}

TEST(unique, run_length_encodes) {
  check_sampled(expect_encoded<cl_int>);
  check_sampled(expect_encoded<cl_long>);
}

}  // namespace
}  // namespace lanepack::test
