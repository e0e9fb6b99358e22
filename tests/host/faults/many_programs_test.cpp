// A process that meets ever more distinct expressions.
#include <thread>

#include "base/system/process.hpp"
#include "call/engine_state.hpp"
#include "support/refusal.hpp"
#include "support/system.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

constexpr size_t size = 100;

class many_programs : public testing::Test {
 protected:
  many_programs() { e.detail_state().programs.most_programs = 2; }

  /// Each `limit` is a program of its own.
  selection below(const call& on, size_t limit) const {
    return count_if(on, input, "x < " + std::to_string(limit));
  }

  const engine e{default_engine().device()};
  const device_array<int> input{e, iota(size)};
};

TEST_F(many_programs, the_least_recently_used_is_dropped) {
  std::vector<std::uint64_t> built;
  for (const size_t limit : {1, 2, 1, 3, 1, 2}) {
    EXPECT_EQ(below(e, limit).count(), limit);
    built.push_back(e.statistics().programs_built);
  }
  EXPECT_EQ(built, (std::vector<std::uint64_t>{1, 2, 2, 3, 3, 4}));
}

TEST_F(many_programs, a_call_in_flight_outlasts_its_program) {
  if (test_scope() == scope::tiny)
    GTEST_SKIP() << "Oclgrind runs a queue on the thread that flushes it";
  EXPECT_EQ(below(e, 1).count(), 1);
  const handle<cl_event> gate(detail::create("clCreateUserEvent", clCreateUserEvent, e.context()));
  std::vector<selection> waiting;
  for (const size_t limit : {1, 2, 3}) waiting.push_back(below(call(e).after(gate.get()), limit));
  detail::check(clSetUserEventStatus(gate, CL_COMPLETE), "clSetUserEventStatus");
  for (size_t k = 0; k < waiting.size(); ++k) EXPECT_EQ(waiting[k].count(), k + 1);
}

TEST_F(many_programs, threads_drop_each_other_s) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "Oclgrind is not thread-safe";
  std::vector<std::thread> threads;
  for (const size_t limit : {1, 2, 3}) {
    threads.emplace_back([this, limit] {
      const auto queue = new_queue(e);
      for (size_t turn = 0; turn < 6; ++turn) {
        const size_t own = (limit + turn) % 3 + 1;
        EXPECT_EQ(below(call(e, queue), own).count(), own);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST_F(many_programs, a_build_is_refused_before_the_mappings_run_out) {
  if (e.detail_state().described.kind != "cpu") GTEST_SKIP() << "a GPU's kernels take no mappings";
  EXPECT_EQ(below(e, 1).count(), 1);
  const size_t spare = detail::spare_mappings();
  if (spare > 1 << 21) GTEST_SKIP() << "the limit of mappings is too high to reach";
  // Neighbouring pages with different rights are a mapping each.
  const size_t pages = spare - 500;
  char* first = map_pages(pages * page_bytes());
  for (size_t k = 0; k < pages; k += 2)
    ASSERT_TRUE(protect_pages(first + k * page_bytes(), page_bytes(), rights::read));
  EXPECT_REFUSED(below(e, 2), "too few memory mappings");
  EXPECT_EQ(below(e, 1).count(), 1);
  unmap_pages(first, pages * page_bytes());
  EXPECT_EQ(below(e, 2).count(), 2);
}

}  // namespace
}  // namespace lanepack::test
