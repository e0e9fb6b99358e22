// top_k and kth_item, against the front of std::stable_sort.
#include "support/keys.hpp"
#include "support/refusal.hpp"
#include "support/structs.hpp"

namespace lanepack::test {
namespace {

/// Mostly few, so that there are levels above the items.
size_t some_k(trial& t, size_t row) { return t.draw() % (t.draw() % 3 == 0 ? row + 3 : 40); }

/// `rows` is 0 for one array, whose length may be on the device. `key` is what `order` goes by.
template <class Index, class T, class Key>
void expect_top(trial& t, std::vector<T> keys, size_t rows, const ordering& order, Key key) {
  const size_t row = rows == 0 ? t.size() : std::max<size_t>(t.size() / rows, 1);
  keys.resize(rows == 0 ? row : t.size() / row * row);
  std::vector<size_t> edges{0};
  while (edges.back() < keys.size()) edges.push_back(edges.back() + row);
  const auto all = stable_order(keys, order.detail_settings().descending, key, edges);

  const bool only_kth = row != 0 && t.draw() % 3 == 0, sorted = t.draw() % 2 == 0;
  const size_t k = only_kth ? some_k(t, row) % row : some_k(t, row);
  std::vector<cl_uint> picked;
  for (size_t s = 0; s + 1 < edges.size(); ++s) {
    const auto first = all.begin() + edges[s];
    const auto own = picked.insert(picked.end(), first + (only_kth ? k : 0),
                                   first + std::min(k + only_kth, row));
    if (!sorted) std::sort(own, picked.end());
  }
  std::vector<Index> places(picked.size());
  std::transform(picked.begin(), picked.end(), places.begin(),
                 [&](cl_uint at) { return at % row; });

  const auto input = t.input(keys);
  const auto items = t.output<T>();
  const auto indices = t.output<Index>();
  // Half of the time one more row is left out by a length on the device.
  const bool spare_row = rows != 0 && keys.size() + row <= t.bound();
  const device_array<cl_ulong> row_count(t.owner(), {edges.size() - 1});
  const call on = rows == 0   ? t.on()
                  : spare_row ? call(t.owner()).length_from(row_count)
                              : call(t.owner());
  const span given =
      rows == 0 ? input.items() : input.items().first(keys.size() + (spare_row ? row : 0));
  const std::uint64_t each = rows == 0 ? 0 : row;
  const selection done = only_kth ? kth_item(on, given, k, items, indices, order, each)
                                  : top_k(on, given, k, items, indices, {order, sorted, each});
  SCOPED_TRACE(testing::Message() << "k " << k << ", row " << row
                                  << (only_kth ? ", k-th"
                                      : sorted ? ", sorted"
                                               : ""));
  EXPECT_EQ(t.ran(done).count(), picked.size());
  EXPECT_TRUE(indices.holds(places));
  EXPECT_TRUE(items.holds(in_order(keys, picked)));
}

template <class T, class Index>
void expect_top_of_keys(trial& t) {
  const size_t rows = t.draw() % 2 == 0 ? 0 : 1 + t.draw() % (t.draw() % 2 == 0 ? 3 : 100);
  const ordering order = going(t.draw() % 2 == 0);
  expect_top<Index>(t, random_keys<T>(t), rows, order, number_of<T>);
}

TEST(top_k, is_the_front_of_a_stable_sort_on_every_variant) {
  check_every_variant(expect_top_of_keys<float, cl_uint>);
}

TEST(top_k, takes_many_short_rows) {
  check_sampled([](trial& t) {
    const size_t rows = t.size() / (1 + t.draw() % 24) + 1;
    expect_top<cl_uint>(t, random_keys<float>(t), rows, going(t.draw() % 2 == 0), number_of<float>);
  });
}

TEST(top_k, takes_long_keys) { check_sampled(expect_top_of_keys<cl_long, cl_long>); }

TEST(top_k, takes_structs_by_a_short_key) {
  check_sampled([](trial& t) {
    const auto ids = random_keys<cl_uint>(t);
    const auto points = t.make([&](size_t k) { return point{ids[k], static_cast<float>(k), 0}; });
    expect_top<cl_uint>(t, points, 0, going(true).by(type_of<cl_char>(), "x.id"),
                        [](const point& p) { return static_cast<cl_char>(p.id); });
  });
}

TEST(top_k, passes_the_cases_that_broke_others) {
  const engine& e = default_engine();
  const auto finds = [&](const std::vector<float>& keys, size_t k,
                         const std::vector<cl_uint>& right) {
    const device_array<float> input(e, keys), items(e, {}, right.size());
    const device_array<cl_uint> indices(e, {}, right.size());
    EXPECT_EQ(top_k(e, input, k, items, indices).count(), right.size());
    return indices.holds(right);
  };
  EXPECT_TRUE(finds({2, NAN, 9, -INFINITY}, 2, {2, 0}));
  EXPECT_TRUE(finds({4, 9, 6}, 0, {}));
  EXPECT_TRUE(finds({4, 9, 6}, 5, {1, 2, 0}));
  std::vector<float> ties(20000);
  ties[7] = ties[19999] = 1;
  EXPECT_TRUE(finds(ties, 5, {7, 19999, 0, 1, 2}));
}

TEST(top_k, leaves_its_count_on_the_device_and_refuses_what_it_cannot_do) {
  const engine& e = default_engine();
  const device_array<float> input(e, {4, 9, 6, 1}), items(e, {}, 2);
  const device_array<cl_uint> indices(e, {}, 2);
  const device_array<cl_ulong> count(e, {42}), length(e, {1});
  top_k(call(e).result_to(count).first_index(10), input, 2, items, indices).wait();
  EXPECT_TRUE(count.holds({2}));
  EXPECT_TRUE(indices.holds({11, 12}));
  EXPECT_EQ(kth_item(call(e).length_from(length), input, 1, items, indices).count(), 0U);
  EXPECT_TRUE(indices.holds({11, 12}));

  EXPECT_THROW(top_k(e, input, 3, items, indices), output_too_small);
  EXPECT_REFUSED(top_k(e, input, 2, input, indices), "overlaps the input");
  EXPECT_REFUSED(top_k(e, input, 1, items, indices, {going(true), true, 3}),
                 "4 items are not rows of 3");
  EXPECT_REFUSED(top_k(e, input, 1, items, indices, {ordering::comparing("a < b")}),
                 "not a comparison");
  EXPECT_REFUSED(kth_item(e, input, 4, items, indices), "no item at index 4 among 4");
}

}  // namespace
}  // namespace lanepack::test
