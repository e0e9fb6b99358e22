// Work-groups and control flow that subgroup code has been known to get wrong.
#include <algorithm>
#include <numeric>

#include "shim/fixture.hpp"

namespace lanepack::detail {
namespace {

using words = std::vector<cl_uint>;

struct summary {
  cl_ulong backend, width, independent, non_uniform, subgroups, size, sum, ballot, bit_count;
};

std::vector<summary> summarise(const trial& built, words x) {
  std::vector<summary> out(x.size());
  built.run("summarise", {x.size()}, 1, {x, out});
  out.resize(out[0].subgroups);
  return out;
}

/// Runs `test` on each target of that width which can run the work-group.
template <class Test>
void on_targets(unsigned width, const shape& group, Test test) {
  for (const target& chosen : test_targets(width)) {
    SCOPED_TRACE(to_string(chosen));
    if (can_run(chosen, group)) test(program("cases.cl", chosen), chosen);
  }
}

/// Each back end at width 8, or in full at every width.
unsigned sampled_width() { return test::test_scope() == test::scope::full ? 0 : 8; }

TEST(cases, the_forced_target_is_the_one_that_runs) {
  on_targets(sampled_width(), {64}, [](const trial& built, const target& chosen) {
    const summary s = summarise(built, words(64, 1)).at(0);
    EXPECT_EQ(s.backend, backend_number(chosen.backend));
    EXPECT_EQ(s.width, chosen.width);
    EXPECT_EQ(s.size, chosen.width);
    EXPECT_EQ(s.non_uniform, has_non_uniform(test_device(), chosen));
  });
}

TEST(cases, short_subgroup) {
  on_targets(32, {3}, [](const trial& built, const target&) {
    const auto out = summarise(built, words(3, 1));
    ASSERT_EQ(out.size(), 1);
    EXPECT_EQ(out[0].sum, 3);
    EXPECT_EQ(out[0].ballot, 0x7);
  });
}

TEST(cases, short_last_subgroup) {
  on_targets(8, {20}, [](const trial& built, const target&) {
    words sums;
    for (const summary& s : summarise(built, words(20, 1))) sums.push_back(s.sum);
    EXPECT_EQ(sums, (words{8, 8, 4}));
  });
}

TEST(cases, longs_from_one_lane) {
  on_targets(8, {8}, [](const trial& built, const target&) {
    std::vector<cl_ulong> x(8), out(32), expected;
    for (size_t k = 0; k < 8; ++k) x[k] = 0x9E3779B97F4A7C15 * (k + 1);
    built.run("longs_from_one_lane", {8}, 1, {x, out});
    const auto sum = static_cast<cl_uint>(std::accumulate(x.begin(), x.end(), cl_ulong{0}));
    for (const cl_ulong v : x)
      expected.insert(expected.end(), {v - x[7], v * (x[3] & 0xFFFFFFFF), x[5] * x[6], sum});
    EXPECT_EQ(out, expected);
  });
}

TEST(cases, bits_from_one_lane) {
  on_targets(8, {8}, [](const trial& built, const target&) {
    std::vector<cl_uint> x(8), out(32), expected;
    for (cl_uint k = 0; k < 8; ++k) x[k] = 0x9E3779B9 * (k + 1);
    built.run("bits_from_one_lane", {8}, 1, {x, out});
    for (const cl_uint v : x) {
      const auto high = static_cast<cl_uint>(cl_ulong{x[6]} * v >> 32);
      expected.insert(expected.end(), {x[7] & 255, (x[5] | 0x0F0F) ^ v, ~x[3] & v, high});
    }
    EXPECT_EQ(out, expected);
  });
}

TEST(cases, full_mask) {
  on_targets(32, {32}, [](const trial& built, const target&) {
    EXPECT_EQ(summarise(built, words(32, 1)).at(0).ballot, 0xFFFFFFFF);
    words every_third(32);
    for (size_t k = 0; k < 32; k += 3) every_third[k] = 2;
    EXPECT_EQ(summarise(built, every_third).at(0).ballot, 0x49249249);
  });
}

TEST(cases, with_no_options_a_mask_holds_the_subgroup_at_any_work_group_size) {
  const trial& built = program("cases.cl", "");
  for (const size_t items :
       {size_t{1}, size_t{2}, size_t{256}, built.max_work_group("summarise")}) {
    words x(items);
    std::iota(x.begin(), x.end(), 1);
    size_t first = 0;
    for (const summary& s : summarise(built, x)) {
      ASSERT_EQ(s.bit_count, s.size);
      ASSERT_EQ(s.sum, (2 * first + s.size + 1) * s.size / 2);
      first += s.size;
    }
    EXPECT_EQ(first, items);
  }
}

TEST(cases, any_non_zero_value_is_true) {
  on_targets(8, {8}, [](const trial& built, const target&) {
    words out(8);
    built.run("truths", {8}, 1, {out});
    EXPECT_EQ(out, words(8, 16));
  });
}

TEST(cases, two_source_shuffle) {
  on_targets(8, {8}, [](const trial& built, const target&) {
    words out(8);
    built.run("two_sources", {8}, 1, {out});
    EXPECT_EQ(out, (words{106, 107, 0, 1, 2, 3, 4, 5}));
  });
}

TEST(cases, work_groups_append_to_one_list_and_never_overrun_it) {
  on_targets(sampled_width(), {64}, [](const trial& built, const target&) {
    for (const cl_uint room : {320U, 100U}) {
      words list(320), length{0}, capacity{room};
      built.run("append_odd", {64}, 10, {list, length, capacity});
      EXPECT_EQ(length[0], 320);
      const std::set<cl_uint> kept(list.begin(), list.begin() + room);
      EXPECT_EQ(
          std::count_if(kept.begin(), kept.end(), [](cl_uint x) { return x % 2 == 1 && x < 640; }),
          room);
      EXPECT_EQ(words(list.begin() + room, list.end()), words(320 - room));
    }
  });
}

TEST(cases, calls_in_helpers_loops_and_uniform_branches) {
  constexpr size_t items = 64, groups = 4;
  on_targets(sampled_width(), {items}, [&](const trial& built, const target& chosen) {
    words x(items * groups);
    std::iota(x.begin(), x.end(), 0);
    words expected = x;
    for (auto lanes = expected.begin(); lanes != expected.end(); lanes += chosen.width) {
      const size_t group = (lanes - expected.begin()) / items;
      const auto end = lanes + chosen.width;
      for (size_t k = 0; k < group; ++k) {
        std::for_each(lanes, end,
                      [total = std::accumulate(lanes, end, 0U)](cl_uint& v) { v += total; });
      }
      if (group % 2 == 1)
        std::for_each(lanes, end,
                      [rank = 0U](cl_uint& v) mutable { v += v % 2 == 1 ? rank++ : rank; });
      std::rotate(lanes, lanes + 1, end);
    }
    built.run("rounds", {items}, groups, {x});
    EXPECT_EQ(x, expected);
  });
}

TEST(cases, only_some_subgroups_call) {
  int ran = 0;
  on_targets(8, {16}, [&](const trial& built, const target&) {
    if (summarise(built, words(64)).at(0).independent == 0) return;
    words out(16), expected(16);
    std::fill_n(expected.begin(), 8, 28);
    built.run("first_subgroup_alone", {16}, 1, {out});
    EXPECT_EQ(out, expected);
    ++ran;
  });
  if (ran == 0) GTEST_SKIP() << "no back end of this device has LP_INDEPENDENT_SUBGROUPS";
}

TEST(cases, lanes_return_early_and_leave_a_loop_apart) {
  int ran = 0;
  on_targets(sampled_width(), {64}, [&](const trial& built, const target& chosen) {
    if (!has_non_uniform(test_device(), chosen)) return;
    words out(64), expected(64);
    for (cl_uint item = 0; item < 64; ++item) {
      const cl_uint lane = item % chosen.width;
      for (cl_uint k = 0; lane % 3 != 0 && k <= lane % 4; ++k) {
        for (cl_uint other = 0; other <= lane; ++other)
          expected[item] += other % 3 != 0 && k <= other % 4 ? other + k : 0;
      }
    }
    built.run("dwindle", {64}, 1, {out});
    EXPECT_EQ(out, expected);
    ++ran;
  });
  if (ran == 0) GTEST_SKIP() << "no back end of this device has LP_NON_UNIFORM";
}

}  // namespace
}  // namespace lanepack::detail
