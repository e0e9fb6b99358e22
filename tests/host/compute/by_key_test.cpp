// reduce_by_key against a plain loop.
#include <boost/compute/iterator/constant_iterator.hpp>
#include <functional>

#include "fixture.hpp"

namespace {

using compute::_1;
using compute::_2;
using ints = std::vector<int>;

/// The last key and the total of each run.
template <class Function = std::plus<>, class Predicate = std::equal_to<>>
std::pair<ints, ints> runs_of(const ints& keys, const ints& values, Function function = {},
                              Predicate equal = {}) {
  ints last;
  ints totals;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (i != 0 && equal(keys[i - 1], keys[i])) {
      last.back() = keys[i];
      totals.back() = function(totals.back(), values[i]);
    } else {
      last.push_back(keys[i]);
      totals.push_back(values[i]);
    }
  }
  return {last, totals};
}

class ComputeByKey : public Compute {
 protected:
  using iterator = compute::buffer_iterator<int>;

  template <class... Functions>
  std::pair<ints, ints> reduced(const iterator& keys_result, const iterator& values_result,
                                const Functions&... functions) {
    const auto ends = compute::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_result,
                                             values_result, functions..., queue);
    return {download(keys_result, ends.first), download(values_result, ends.second)};
  }

  const ints host_keys = sample();
  const ints host_values{host_keys.rbegin(), host_keys.rend()};
  compute::vector<int> keys = upload(host_keys);
  compute::vector<int> values = upload(host_values);
  compute::vector<int> out = upload(ints(2 * host_keys.size()));
  const iterator middle = out.begin() + (keys.end() - keys.begin());
};

TEST_F(ComputeByKey, SumsEachRunWithNoTemporary) {
  const auto expected = runs_of(host_keys, host_values);
  EXPECT_EQ(allocations_of([&] { EXPECT_EQ(reduced(out.begin(), middle), expected); }), 0);
}

TEST_F(ComputeByKey, InPlace) {
  EXPECT_EQ(reduced(keys.begin(), values.begin()), runs_of(host_keys, host_values));
}

TEST_F(ComputeByKey, EachOutputOverTheOtherInput) {
  EXPECT_EQ(reduced(values.begin(), keys.begin()), runs_of(host_keys, host_values));
}

TEST_F(ComputeByKey, OutputsMayShareABuffer) {
  const auto expected = runs_of(host_keys, host_values);
  const auto runs = static_cast<std::ptrdiff_t>(expected.first.size());
  EXPECT_EQ(reduced(out.begin(), out.begin() + runs), expected);
  EXPECT_EQ(reduced(out.begin() + runs, out.begin()), expected);
  EXPECT_EQ(reduced(middle, middle).second, expected.second);
}

TEST_F(ComputeByKey, WritesTheLastKeyOfARun) {
  BOOST_COMPUTE_FUNCTION(int, last_positive, (int a, int b), { return b > 0 ? b : a; });
  const auto expected = runs_of(
      host_keys, host_values, [](int a, int b) { return b > 0 ? b : a; }, std::less<>());
  EXPECT_EQ(reduced(out.begin(), middle, last_positive, _1 < _2), expected);
  EXPECT_EQ(reduced(keys.begin(), values.begin(), last_positive, _1 < _2), expected);
}

TEST_F(ComputeByKey, EmptyRangeAndSmallOutput) {
  const auto ends = compute::reduce_by_key(keys.begin(), keys.begin(), values.begin(), out.begin(),
                                           middle, queue);
  EXPECT_TRUE(ends == std::pair(out.begin(), middle));
  EXPECT_EQ(download(out.begin(), out.end()), ints(out.size()));
  EXPECT_THROW(reduced(out.end() - 3, out.begin()), lanepack::output_too_small);
  EXPECT_THROW(reduced(out.begin(), out.end() - 3), lanepack::output_too_small);
}

TEST_F(ComputeByKey, ComputedInputsAccumulateInTheFunctionsTypeAndConvert) {
  const int ten = 10;  // A lambda holds its constants by reference.
  const auto tens = compute::make_transform_iterator(compute::make_counting_iterator(5), _1 / ten);
  const auto halves = compute::make_constant_iterator(0.5F);
  auto wide_keys = upload(std::vector<cl_long>(3));
  const auto ends =
      compute::reduce_by_key(tens, tens + 18, halves, wide_keys.begin(), out.begin(), queue);
  EXPECT_EQ(download(wide_keys.begin(), ends.first), (std::vector<cl_long>{0, 1, 2}));
  EXPECT_EQ(download(out.begin(), ends.second), (ints{2, 5, 1}));

  const compute::discard_iterator nowhere;
  const auto discarded = compute::reduce_by_key(tens, tens + 16, halves, nowhere, middle, queue);
  EXPECT_EQ(discarded.first - nowhere, 3);
  EXPECT_EQ(download(middle, discarded.second), (ints{2, 5, 0}));
}

TEST_F(ComputeByKey, BytesAddUpInAWiderOutput) {
  const auto groups = upload(ints{1, 1, 2});
  const auto bytes = upload(std::vector<cl_uchar>{200, 200, 7});
  const auto ends = compute::reduce_by_key(groups.begin(), groups.end(), bytes.begin(), out.begin(),
                                           middle, queue);
  EXPECT_EQ(download(middle, ends.second), (ints{400, 7}));
}

TEST_F(ComputeByKey, BoolTotalsAreTruths) {
  const auto groups = upload(ints{1, 2, 2, 3, 3});
  const auto flags = upload(ints{5, 256, 0, 0, 0});
  const auto ends = compute::reduce_by_key(groups.begin(), groups.end(), flags.begin(), out.begin(),
                                           middle, _1 || _2, queue);
  EXPECT_EQ(download(middle, ends.second), (ints{1, 1, 0}));
}

}  // namespace
