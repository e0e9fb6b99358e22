// "lanepack/work_group.h" against serial loops.
#include <algorithm>
#include <array>
#include <limits>
#include <random>

#include "shim/fixture.hpp"

namespace lanepack::detail {
namespace {

template <class T>
constexpr T min_identity = std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity()
                                                                : std::numeric_limits<T>::max();

/// From every work-item a head, to segments that span many subgroups, to no head.
template <class T>
void expect_segments(const trial& built, const shape& group, std::vector<T> x) {
  const size_t n = x.size();
  std::mt19937 random(n);
  for (const size_t rarity : {size_t{1}, size_t{5}, n / 3 + 1, size_t{0}}) {
    std::vector<cl_uint> heads(n);
    std::vector<T> scans(2 * n);
    T sum = 0;
    T least = min_identity<T>;
    for (size_t k = 0; k < n; ++k) {
      if (rarity != 0 && random() % rarity == 0) {
        heads[k] = 1U << k % 32;
        sum = 0;
        least = min_identity<T>;
      }
      scans[k] = sum = static_cast<T>(sum + x[k]);
      scans[n + k] = std::exchange(least, std::min(least, x[k]));
    }
    std::vector<T> out(2 * n);
    built.run("segments", group, 1, {x, heads, out});
    EXPECT_EQ(out, scans) << "one head in " << rarity;
  }
}

template <class T>
void expect_votes_and_broadcasts(const trial& built, const shape& group, std::vector<T> x) {
  const auto n = static_cast<cl_uint>(x.size());
  for (const cl_uint voter : {0U, n / 2, n - 1, n}) {
    std::vector<cl_uint> source{voter, voter % n};
    std::vector<T> out(n);
    std::vector<std::array<cl_int, 2>> votes(n);
    built.run("single_out", group, 1, {x, source, out, votes});
    EXPECT_EQ(out, std::vector<T>(n, x[voter % n])) << "from " << voter % n;
    EXPECT_EQ(votes, decltype(votes)(n, {voter < n, voter >= n})) << "voter " << voter;
  }
}

template <class T>
void expect_right(const target& chosen, const shape& group) {
  if (!can_run(chosen, group)) return;
  SCOPED_TRACE(to_string(chosen) + ", " + type_of<T>().name() + ", work-group " + to_string(group));
  const size_t n = group.items();
  std::mt19937 random(n);
  std::vector<T> x(n);
  for (T& item : x) item = static_cast<T>(static_cast<int>(random() % 201) - 100);

  std::vector<T> folds(3 * n, *std::max_element(x.begin(), x.end()));
  std::vector<T> kept;
  T sum = 0;
  T least = min_identity<T>;
  for (size_t k = 0; k < n; ++k) {
    folds[n + k] = sum = static_cast<T>(sum + x[k]);
    folds[2 * n + k] = std::exchange(least, std::min(least, x[k]));
    if (x[k] > 0) kept.push_back(x[k]);
  }

  const trial& built = program("work_group.cl", chosen, "-DT=" + type_of<T>().name());
  std::vector<T> out(3 * n);
  built.run("folds", group, 1, {x, out});
  EXPECT_EQ(out, folds);

  std::vector<cl_uint> count(n);
  out.assign(n, 0);
  built.run("keep_positive", group, 1, {x, out, count});
  EXPECT_EQ(count, std::vector<cl_uint>(n, kept.size()));
  kept.resize(n);
  EXPECT_EQ(out, kept);

  expect_segments(built, group, x);
  expect_votes_and_broadcasts(built, group, x);
}

TEST(work_group, order_follows_the_data_however_lanes_are_laid_out) {
  for (const target& chosen : test_targets(8)) expect_right<cl_long>(chosen, {5, 3});
}

TEST(work_group, more_subgroups_than_the_scratch_holds) {
  for (const target& chosen : test_targets(8)) {
    size_t size = 560;
    for (const char* kernel : {"folds", "keep_positive", "segments", "single_out"})
      size = std::min(size, program("work_group.cl", chosen, "-DT=long").max_work_group(kernel));
    expect_right<cl_long>(chosen, {size});
    expect_right<cl_long>(chosen, {1, 40});
  }
}

TEST(work_group, every_target) {
  const bool full = test::test_scope() == test::scope::full;
  size_t turn = 0;
  for (const target& chosen : test::in_scope(test_targets())) {
    if (chosen.width == 8 && !full) continue;
    const shape group = can_run(chosen, {3}) ? shape{3, 5, 5} : shape{128};
    if (full || turn % 2 == 0) expect_right<cl_float>(chosen, group);
    if (full || turn % 2 == 1) expect_right<cl_char>(chosen, group);
    ++turn;
  }
}

}  // namespace
}  // namespace lanepack::detail
