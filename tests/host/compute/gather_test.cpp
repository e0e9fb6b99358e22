// gather against a plain loop.
#include <boost/compute/iterator/function_input_iterator.hpp>

#include "fixture.hpp"

namespace {

using ints = std::vector<int>;

TEST_F(Compute, GatherReachesBothWaysFromItsInput) {
  const ints entries = sample();
  const ints items{10, 11, 12, 13, 14, 15, 16, 17, 18};
  ints expected(entries.size() + 3, 99);
  const auto in = upload(items);
  auto map = upload(entries);
  auto out = upload(expected);
  for (size_t k = 1; k < entries.size(); ++k) expected[k + 1] = items[4 + entries[k]];
  EXPECT_EQ(allocations_of([&] {
              compute::gather(map.begin() + 1, map.end(), in.begin() + 4, out.begin() + 2, queue);
            }),
            0);
  EXPECT_EQ(download(out.begin(), out.end()), expected);

  compute::gather(map.begin() + 1, map.end(), in.begin() + 4, map.begin() + 1, queue);
  EXPECT_EQ(download(map.begin() + 1, map.end()), ints(expected.begin() + 2, expected.end() - 2));
}

TEST_F(Compute, GatherReadsEverythingBeforeItWritesOverItsInput) {
  auto items = upload(ints{10, 11, 12});
  const auto map = upload(ints{2, 0, 1});
  compute::gather(map.begin(), map.end(), items.begin(), items.begin(), queue);
  EXPECT_EQ(download(items.begin(), items.end()), (ints{12, 10, 11}));
}

TEST_F(Compute, GatherRefusesAnIndexOutsideTheBuffer) {
  const auto items = upload(ints{10, 11, 12, 13});
  auto out = upload(ints(2));
  for (const int outside : {4, 1 << 30, -1}) {
    const auto map = upload(ints{0, outside});
    EXPECT_THROW(compute::gather(map.begin(), map.end(), items.begin(), out.begin(), queue),
                 lanepack::invalid_data)
        << outside;
  }
}

TEST_F(Compute, GatherTakesAnyIteratorsAndConverts) {
  const auto bytes = upload(std::vector<cl_uchar>{200, 1, 100, 1, 50});
  const auto squares = compute::make_transform_iterator(bytes.begin(), compute::_1 * compute::_1);
  const auto evens = compute::make_strided_iterator(compute::make_counting_iterator(0), 2);
  auto out = upload(std::vector<float>(6, -1));
  compute::gather(evens, evens + 3, squares, compute::make_strided_iterator(out.begin(), 2), queue);
  EXPECT_EQ(download(out.begin(), out.end()), (std::vector<float>{40000, -1, 10000, -1, 2500, -1}));

  BOOST_COMPUTE_FUNCTION(int, second, (), { return 2; });
  const auto twos = compute::make_function_input_iterator(second);
  compute::gather(twos, twos + 2, bytes.begin(), out.begin(), queue);
  EXPECT_EQ(download(out.begin(), out.begin() + 3), (std::vector<float>{100, 100, 10000}));
}

TEST_F(Compute, GatherWritesNothingWithoutAMapOrWithoutRoom) {
  const auto map = upload(ints{0, 0});
  const compute::vector<int> nothing(queue.get_context());
  auto out = upload(ints{7, 8, 9, 10});
  compute::gather(nothing.begin(), nothing.end(), nothing.begin(), out.begin(), queue);
  compute::gather(map.begin(), map.end(), out.begin(), compute::discard_iterator(), queue);
  EXPECT_THROW(compute::gather(map.begin(), map.end(), map.begin(), out.end() - 1, queue),
               lanepack::output_too_small);
  EXPECT_EQ(download(out.begin(), out.end()), (ints{7, 8, 9, 10}));
}

}  // namespace
