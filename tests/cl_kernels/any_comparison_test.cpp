// A sort keeps every item, beside its value and in its segment, whatever its comparison says.
#include <cmath>

#include "support/offsets.hpp"

namespace lanepack::test {
namespace {

/// By `way`: less than, with NaNs; less or equal; a circle; nearly less; at random; always; and
/// right but for one pair, which only a late pass may meet.
ordering inconsistent(trial& t) {
  const char* text =
      "way == 0 ? a < b : way == 1 ? a <= b : way == 2 ? ((int)a + 1) % 3 == (int)b % 3 :"
      "way == 3 ? a < b - 20 : way == 4 ? (as_uint(a) * 2654435761u + as_uint(b) * 40503u) >> 31 :"
      "way == 5 ? 1 : (a < b) != (a + b == 1000 && fabs(a - b) == 500)";
  return ordering::comparing(expression(text).with("way", static_cast<int>(t.draw() % 7)));
}

void expect_every_item_once(trial& t, bool by_offsets) {
  const size_t size = t.size();
  const bool has_nans = t.draw() % 2 == 0;
  const auto keys = t.make([&](size_t) {
    return has_nans && t.draw() % 50 == 0 ? NAN : static_cast<float>(t.draw() % 1000);
  });
  const size_t length = t.draw() % 2 == 0 ? size + 1 : 1 + t.draw() % (size + 1);
  std::vector<cl_ulong> edges = offsets_for<cl_ulong>(t);
  const device_array<cl_ulong> offsets(t.owner(), edges);
  if (!by_offsets) edges.clear();
  for (size_t edge = 0; !by_offsets && edge < size; edge += length) edges.push_back(edge);

  const auto given_keys = t.input(keys), other_keys = t.output<float>();
  const auto given_values = t.input(iota(size)), other_values = t.output<int>();
  const auto& sorted_keys = t.in_place() ? given_keys : other_keys;
  const auto& sorted_values = t.in_place() ? given_values : other_values;
  t.ran(segmented_sort_by_key(
      t.on(), {given_keys, sorted_keys}, {given_values, sorted_values},
      by_offsets ? segments::by_offsets(offsets) : segments::of_length(length), inconsistent(t)));

  std::vector<int> places = t.owner().download<int>(sorted_values.items().first(size));
  const std::vector<int> moved = places;
  edges.insert(edges.begin(), 0);
  edges.push_back(size);
  for (size_t k = 1; k < edges.size(); ++k)
    std::sort(places.data() + edges[k - 1], places.data() + edges[k]);
  ASSERT_TRUE(places == iota(size));
  EXPECT_TRUE(sorted_keys.holds(t.make([&](size_t k) { return keys[moved[k]]; })));
}

TEST(any_comparison, keeps_the_items_beside_a_nan) {
  const engine& e = default_engine();
  const device_array<float> items(e, {3, NAN, 1});
  sort(e, items, items, ordering::comparing("a < b")).wait();
  const std::vector<float> sorted = e.download<float>(items);
  EXPECT_EQ(std::count(sorted.begin(), sorted.end(), 3), 1);
  EXPECT_EQ(std::count(sorted.begin(), sorted.end(), 1), 1);
  EXPECT_TRUE(std::any_of(sorted.begin(), sorted.end(), [](float x) { return std::isnan(x); }));
}

TEST(any_comparison, keeps_every_item_of_rows) {
  check_sampled([](trial& t) { expect_every_item_once(t, false); });
}

TEST(any_comparison, keeps_every_item_between_offsets) {
  check_sampled([](trial& t) { expect_every_item_once(t, true); });
}

}  // namespace
}  // namespace lanepack::test
