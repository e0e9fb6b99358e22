// Every kind of function, iterator and item that Boost.Compute has means the same here.
#include <boost/compute/iterator/constant_iterator.hpp>
#include <boost/compute/types/struct.hpp>
#include <boost/tuple/tuple_comparison.hpp>
#include <cmath>
#include <limits>

#include "fixture.hpp"

struct particle {
  float mass;
  int id;
  int spin;
  bool operator==(const particle& other) const {
    return mass == other.mass && id == other.id && spin == other.spin;
  }
};
BOOST_COMPUTE_ADAPT_STRUCT(particle, particle, (mass, id, spin))

namespace {

using compute::_1;
using compute::lambda::get;
using ints = std::vector<int>;
using floats = std::vector<float>;

const floats close_together{1000001, 1000002, 1000003};

TEST_F(Compute, ConstantsKeepEveryBitAndANewOneCompilesNothing) {
  const float infinity = std::numeric_limits<float>::infinity();
  const auto in = upload(close_together);
  EXPECT_EQ(copied_if(in.begin(), in.end(), _1 > 1000002.0F), floats{1000003});
  const auto before = compute::engine_for(queue).statistics();
  EXPECT_EQ(copied_if(in.begin(), in.end(), _1 > std::nextafter(1000002.0F, 0.0F)).size(), 2);
  EXPECT_EQ(copied_if(in.begin(), in.end(), _1 > -infinity), close_together);
  const auto after = compute::engine_for(queue).statistics();
  EXPECT_EQ(after.programs_built, before.programs_built);
  EXPECT_EQ(after.allocations, before.allocations);
}

TEST_F(Compute, ConstantsKeepEveryBitWhereverTheyHide) {
  const auto in = upload(close_together);
  const auto is_middle =
      compute::bind(compute::equal_to<float>(), compute::placeholders::_1, 1000002.0F);
  EXPECT_EQ(copied_if(in.begin(), in.end(), compute::not1(is_middle)), (floats{1000001, 1000003}));

  const float middle = 1000002;
  const auto shift = _1 - middle;
  const auto shifted = compute::make_transform_iterator(in.begin(), shift);
  const auto zipped = compute::make_zip_iterator(
      boost::make_tuple(shifted, compute::make_constant_iterator(middle)));
  const auto sum = compute::make_transform_iterator(zipped, [] {
    BOOST_COMPUTE_FUNCTION(float, add, (boost::tuple<float, float> both),
                           { return boost_tuple_get(both, 0) + boost_tuple_get(both, 1); });
    return add;
  }());
  EXPECT_EQ(copied_if(sum, sum + 3, _1 > 0.0F), close_together);
}

TEST_F(Compute, LambdaKeepsItsGrouping) {
  const ints items = sample();
  const auto in = upload(items);
  EXPECT_EQ(copied_if(in.begin(), in.end(),
                      compute::lambda::abs(_1 - -1) * (2 + _1) % 3 == 1 ||
                          boost::proto::if_else(_1 < 0, _1, 2) + 1 == -3),
            filtered(items, [](int x) {
              return static_cast<unsigned>(std::abs(x + 1)) * (2 + x) % 3 == 1 || x == -4;
            }));
}

TEST_F(Compute, ClosureCapturesValuesAndVectors) {
  const auto in = upload(ints{0, 1, 2, 2, 1});
  auto table = upload(close_together);
  float wanted = 1000002;
  BOOST_COMPUTE_CLOSURE(bool, looks_up, (int x), (table, wanted), { return table[x] == wanted; });
  EXPECT_EQ(copied_if(in.begin(), in.end(), looks_up), (ints{1, 1}));
  wanted = 1000003;
  EXPECT_EQ(copied_if(in.begin(), in.end(), looks_up), (ints{2, 2}));
}

TEST_F(Compute, FunctionsMayShareAName) {
  auto twice = compute::make_function_from_source<int(int)>("x", "int x(int n) { return n * K; }");
  auto beyond_one = twice;
  twice.define("K", "2");
  beyond_one.define("K", "(n > 1)");
  auto items = upload(ints{1, 2, 3});
  const auto end =
      compute::transform_if(items.begin(), items.end(), items.begin(), twice, beyond_one, queue);
  EXPECT_EQ(download(items.begin(), end), (ints{4, 6}));
}

TEST_F(Compute, AdaptedStructsAndPairs) {
  const auto in = upload(std::vector<particle>{{1.5F, 7, 0}, {0.5F, 8, 0}, {2.5F, 9, 1}});
  particle limit{1, 0, 0};
  BOOST_COMPUTE_CLOSURE(bool, heavy, (particle p), (limit), { return p.mass > limit.mass; });
  EXPECT_EQ(copied_if(in.begin(), in.end(), heavy),
            (std::vector<particle>{{1.5F, 7, 0}, {2.5F, 9, 1}}));

  using pair = std::pair<int, particle>;
  BOOST_COMPUTE_FUNCTION(pair, keyed, (particle p),
                         { return boost_make_pair(int, p.id, particle, p); });
  compute::vector<pair> out(3, queue.get_context());
  const auto end = compute::transform_if(in.begin(), in.end(), out.begin(), keyed, heavy, queue);
  EXPECT_EQ(download(out.begin(), end), (std::vector<pair>{{7, {1.5F, 7, 0}}, {9, {2.5F, 9, 1}}}));
}

TEST_F(Compute, ZipOfCountingAndBufferIterators) {
  const ints items = sample();
  const auto in = upload(items);
  const cl_long start = cl_long{1} << 40;
  const auto first = compute::make_zip_iterator(
      boost::make_tuple(compute::make_counting_iterator(start), in.begin() + 3));
  std::vector<boost::tuple<cl_long, int>> expected;
  for (size_t i = 3; i < items.size(); ++i) {
    if (items[i] > 0) expected.emplace_back(start + i - 3, items[i]);
  }
  EXPECT_TRUE(copied_if(first, first + (in.end() - in.begin() - 3), get<1>(_1) > 0) == expected);
}

TEST_F(Compute, PermutationAndStridedIteratorsOnBothSides) {
  auto items = upload(ints{10, -11, 12, 13, -14, 15});
  const auto order = upload(ints{5, 9, 4, 9, 0, 9});
  const auto shuffled = compute::make_permutation_iterator(
      items.begin(), compute::make_strided_iterator(order.begin(), 2));
  const auto every_second = compute::make_strided_iterator(items.begin(), 2);
  EXPECT_EQ(compute::copy_if(shuffled, shuffled + 3, every_second, _1 > 0, queue) - every_second,
            2);
  EXPECT_EQ(download(items.begin(), items.end()), (ints{15, -11, 10, 13, -14, 15}));
}

TEST_F(Compute, VectorsAreEqualOnlyInEveryComponent) {
  using compute::int2_;
  const auto in = upload(std::vector<int2_>{{1, 2}, {1, 3}, {0, 2}, {1, 2}});
  EXPECT_EQ(compute::count(in.begin(), in.end(), int2_(1, 2), queue), 2);
}

}  // namespace
