// lanepack::compute's sorts, against the standard library's.
#include <boost/compute/closure.hpp>
#include <numeric>

#include "fixture.hpp"

namespace {

using ints = std::vector<int>;
using compute::lambda::_1;
using compute::lambda::_2;
using ComputeSort = Compute;

TEST_F(ComputeSort, SortsPartOfAVectorEitherWay) {
  ints items = sample();
  auto device = upload(items);
  EXPECT_FALSE(compute::is_sorted(device.begin() + 3, device.end() - 2, queue));
  compute::sort(device.begin() + 3, device.end() - 2, queue);
  std::sort(items.begin() + 3, items.end() - 2);
  EXPECT_EQ(download(device.begin(), device.end()), items);
  EXPECT_TRUE(compute::is_sorted(device.begin() + 3, device.end() - 2, queue));
  EXPECT_TRUE(compute::is_sorted(device.begin(), device.begin(), queue));

  compute::stable_sort(device.begin(), device.end(), compute::greater<int>(), queue);
  std::sort(items.rbegin(), items.rend());
  EXPECT_EQ(download(device.begin(), device.end()), items);

  compute::nth_element(device.begin(), device.begin() + 7, device.end(), queue);
  EXPECT_EQ(download(device.begin(), device.end())[7], items.rbegin()[7]);
}

TEST_F(ComputeSort, ACustomComparisonIsStable) {
  const ints items = sample();
  ints places(items.size());
  std::iota(places.begin(), places.end(), 0);
  auto keys = upload(items);
  auto values = upload(places);
  const auto nearer = boost::proto::deep_copy(_1 * _1 < _2 * _2);
  compute::sort_by_key(keys.begin(), keys.end(), values.begin(), nearer, queue);
  std::stable_sort(places.begin(), places.end(),
                   [&](int a, int b) { return std::abs(items[a]) < std::abs(items[b]); });
  EXPECT_EQ(download(values.begin(), values.end()), places);
  EXPECT_TRUE(compute::is_sorted(keys.begin(), keys.end(), nearer, queue));
}

TEST_F(ComputeSort, AComparisonMayReadTheRestOfTheVector) {
  auto both = upload(ints{30, 10, 20, 0, 1, 2});
  BOOST_COMPUTE_CLOSURE(bool, by_table, (int a, int b), (both), { return both[a] < both[b]; });
  compute::sort(both.begin() + 3, both.end(), by_table, queue);
  EXPECT_EQ(download(both.begin(), both.end()), (ints{30, 10, 20, 1, 2, 0}));
}

TEST_F(ComputeSort, StillTakesTheHostsIterators) {
  ints items{3, 1, 2};
  compute::sort(items.begin(), items.end(), queue);
  EXPECT_EQ(items, (ints{1, 2, 3}));
}

}  // namespace
