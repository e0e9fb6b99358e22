// Each algorithm of lanepack::compute against its namesake in the standard library.
#include <numeric>

#include "fixture.hpp"

namespace {

using compute::_1;
using compute::_2;
using ints = std::vector<int>;

bool positive(int x) { return x > 0; }

TEST_F(Compute, CopyIfHonoursOffsetsAndWritesNothingElse) {
  const ints items = sample();
  ints expected(items.size(), 99);
  const auto in = upload(items);
  auto out = upload(expected);
  const auto end = compute::copy_if(in.begin() + 3, in.end() - 1, out.begin() + 5, _1 > 0, queue);
  const auto expected_end =
      std::copy_if(items.begin() + 3, items.end() - 1, expected.begin() + 5, positive);
  EXPECT_EQ(end - out.begin(), expected_end - expected.begin());
  EXPECT_EQ(download(out.begin(), out.end()), expected);
}

TEST_F(Compute, CopyIfConvertsOrDiscards) {
  const auto in = upload(ints{3, -1, 4});
  compute::vector<float> out(3, queue.get_context());
  EXPECT_EQ(
      download(out.begin(), compute::copy_if(in.begin(), in.end(), out.begin(), _1 > 0, queue)),
      (std::vector<float>{3, 4}));
  const compute::discard_iterator nowhere;
  EXPECT_EQ(compute::copy_if(in.begin(), in.end(), nowhere, _1 > 0, queue) - nowhere, 2);
}

TEST_F(Compute, CopyIfThrowsWhereTheBufferEnds) {
  const auto in = upload(ints(40, 1));
  compute::vector<int> out(30, queue.get_context());
  EXPECT_THROW(compute::copy_if(in.begin(), in.end(), out.begin(), _1 > 0, queue),
               lanepack::output_too_small);
}

TEST_F(Compute, RemoveAndCount) {
  ints items = sample();
  auto in = upload(items);
  EXPECT_EQ(compute::count(in.begin(), in.end(), -2, queue),
            std::count(items.begin(), items.end(), -2));
  EXPECT_EQ(compute::count_if(in.begin(), in.end(), _1 > 0, queue),
            std::count_if(items.begin(), items.end(), positive));

  auto end = compute::remove(in.begin(), in.end(), -2, queue);
  items.erase(std::remove(items.begin(), items.end(), -2), items.end());
  EXPECT_EQ(download(in.begin(), end), items);
  end = compute::remove_if(in.begin(), end, _1 > 0, queue);
  items.erase(std::remove_if(items.begin(), items.end(), positive), items.end());
  EXPECT_EQ(download(in.begin(), end), items);
}

TEST_F(Compute, PartitionsAreStable) {
  const ints items = sample();
  ints expected = items;
  const auto kept =
      std::stable_partition(expected.begin(), expected.end(), positive) - expected.begin();

  auto in = upload(items);
  auto out = upload(ints(items.size()));
  const auto ends =
      compute::partition_copy(in.begin(), in.end(), out.begin(), out.begin() + kept, _1 > 0, queue);
  EXPECT_TRUE(ends == std::pair(out.begin() + kept, out.end()));
  EXPECT_EQ(download(out.begin(), out.end()), expected);

  EXPECT_EQ(compute::partition(in.begin(), in.end(), _1 > 0, queue) - in.begin(), kept);
  EXPECT_EQ(download(in.begin(), in.end()), expected);
}

TEST_F(Compute, PartitionCopyOutputsMayStartTogetherIfOneStaysEmpty) {
  const auto in = upload(ints{-1, -2});
  auto out = upload(ints{0, 0});
  const auto ends =
      compute::partition_copy(in.begin(), in.end(), out.begin(), out.begin(), _1 > 0, queue);
  EXPECT_TRUE(ends.first == out.begin());
  EXPECT_EQ(download(out.begin(), ends.second), (ints{-1, -2}));
}

TEST_F(Compute, Unique) {
  ints items = sample();
  auto in = upload(items);
  auto out = upload(items);
  ints expected;
  std::unique_copy(items.begin(), items.end(), std::back_inserter(expected),
                   [](int a, int b) { return a / 3 == b / 3; });
  EXPECT_EQ(download(out.begin(), compute::unique_copy(in.begin(), in.end(), out.begin(),
                                                       _1 / 3 == _2 / 3, queue)),
            expected);

  items.erase(std::unique(items.begin(), items.end()), items.end());
  EXPECT_EQ(download(in.begin(), compute::unique(in.begin(), in.end(), queue)), items);
}

TEST_F(Compute, ScansAccumulateInTheOutputType) {
  const auto ones = upload(std::vector<cl_uchar>(300, 1));
  ints expected(300);
  auto out = upload(expected);
  std::iota(expected.begin(), expected.end(), 1);
  EXPECT_EQ(
      download(out.begin(), compute::inclusive_scan(ones.begin(), ones.end(), out.begin(), queue)),
      expected);

  compute::exclusive_scan(out.begin(), out.end(), out.begin(), queue);
  std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0);
  EXPECT_EQ(download(out.begin(), out.end()), expected);
}

TEST_F(Compute, OperatorsNeedNotCommute) {
  BOOST_COMPUTE_FUNCTION(int, last_positive, (int a, int b), { return b > 0 ? b : a; });
  const auto reference = [](int a, int b) { return b > 0 ? b : a; };
  ints items = sample();
  auto in = upload(items);
  int last = 0;
  compute::reduce(in.begin(), in.end(), &last, last_positive, queue);
  EXPECT_EQ(last, std::accumulate(items.begin(), items.end(), 0, reference));

  compute::exclusive_scan(in.begin(), in.end(), in.begin(), 77, last_positive, queue);
  std::exclusive_scan(items.begin(), items.end(), items.begin(), 77, reference);
  EXPECT_EQ(download(in.begin(), in.end()), items);
}

TEST_F(Compute, ReduceAccumulatesInTheOperatorType) {
  const auto ones = upload(std::vector<cl_uchar>(300, 1));
  auto out = upload(ints{7, 7, 7});
  compute::reduce(ones.begin(), ones.end(), out.begin() + 1, compute::plus<int>(), queue);
  EXPECT_EQ(download(out.begin(), out.end()), (ints{7, 300, 7}));
}

TEST_F(Compute, TransformReduceKeepsWhatItsTransformComputes) {
  const auto bytes = upload(std::vector<cl_uchar>{9, 200, 100, 50});
  const auto sum_of_squares = [&](auto result) {
    compute::transform_reduce(bytes.begin() + 1, bytes.end(), result, _1 * _1, compute::plus<int>(),
                              queue);
  };
  double on_host = 0;
  EXPECT_EQ(allocations_of([&] { sum_of_squares(&on_host); }), 0);
  EXPECT_EQ(on_host, 52500);

  auto out = upload(std::vector<float>{7, 7, 7});
  const auto map = upload(ints{2});
  sum_of_squares(out.begin());
  sum_of_squares(compute::make_permutation_iterator(out.begin(), map.begin()));
  sum_of_squares(compute::discard_iterator());
  EXPECT_EQ(download(out.begin(), out.end()), (std::vector<float>{52500, 7, 52500}));
  EXPECT_THROW(sum_of_squares(compute::make_buffer_iterator<float>(
                   out.get_buffer(), out.get_buffer().size() / sizeof(float))),
               lanepack::output_too_small);
}

TEST_F(Compute, TransformReduceOfTwoRanges) {
  const ints items = sample();
  auto in = upload(items);
  const auto dot = [&](int scale) {
    compute::transform_reduce(in.begin() + 2, in.end(), in.begin() + 1, in.begin(), _1 * _2 * scale,
                              compute::plus<int>(), queue);
    return download(in.begin(), in.begin() + 1).front();
  };
  const int expected = std::inner_product(items.begin() + 2, items.end(), items.begin() + 1, 0);
  EXPECT_EQ(dot(1), expected);
  const auto before = compute::engine_for(queue).statistics();
  EXPECT_EQ(dot(3), 3 * expected);
  EXPECT_EQ(compute::engine_for(queue).statistics().programs_built, before.programs_built);
}

TEST_F(Compute, EmptyRangesWriteNothing) {
  auto items = upload(ints{42});
  const auto at = items.begin();
  const auto none = compute::make_counting_iterator(0);
  EXPECT_TRUE(compute::copy_if(at, at, at, _1 > 0, queue) == at);
  EXPECT_TRUE(compute::copy_if(none, none, at, _1 > 0, queue) == at);
  EXPECT_TRUE(compute::stable_partition(at, at, _1 > 0, queue) == at);
  EXPECT_TRUE(compute::unique(at, at, queue) == at);
  EXPECT_TRUE(compute::exclusive_scan(at, at, at, 5, queue) == at);
  compute::reduce(at, at, at, queue);
  compute::transform_reduce(at, at, at, _1 + 1, compute::plus<int>(), queue);
  compute::transform_reduce(at, at, none, at, _1 + _2, compute::plus<int>(), queue);
  EXPECT_EQ(download(items.begin(), items.end()), ints{42});
}

TEST_F(Compute, ReleaseLetsGoOfTheContext) {
  const compute::context context = new_context();
  const auto references = [&] { return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT); };
  compute::command_queue own(context, context.get_device());
  const compute::vector<int> in(ints{1, -2, 3}, own);
  const cl_uint before = references();
  EXPECT_EQ(compute::count_if(in.begin(), in.end(), _1 > 0, own), 2);
  EXPECT_GT(references(), before);
  compute::release(context);
  EXPECT_EQ(compute::engine_for(own).statistics().programs_built, 0);
}

}  // namespace

TEST_F(Compute, BoostsOwnDetailsAreNotHidden) {
  const auto in = upload(std::vector<int>{4, 5, 6});
  EXPECT_EQ(compute::detail::iterator_range_size(in.begin(), in.end()), 3);
  EXPECT_EQ(compute::detail::read_single_value<int>(in.get_buffer(), 1, queue), 5);
}
