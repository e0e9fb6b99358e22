// Threads and forks. Each case is the first use of OpenCL in a process of its own.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "lanepack/lanepack.hpp"
#include "support/scope.hpp"

namespace lanepack::test {
namespace {

std::uint64_t count_odd(const engine& on) {
  const std::vector<int> items{1, 2, 3};
  return count_if(on, host_array::input(on, items), "x & 1").count();
}

TEST(process, first_calls_may_come_from_many_threads) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "Oclgrind is not thread-safe";
  std::vector<std::future<std::uint64_t>> counts(8);
  for (auto& count : counts)
    count = std::async(std::launch::async, [] { return count_odd(engine()); });
  for (auto& count : counts) EXPECT_EQ(count.get(), 2U);
}

TEST(process, a_forked_child_is_refused_and_exits) {
  static const engine on;
  static const std::vector<int> items{1, 2, 3};
  static const host_array lent = host_array::input(on, items);
  static const selection earlier = count_if(on, lent, "x & 1");
  ASSERT_EQ(earlier.count(), 2U);

  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const std::vector<std::function<void()>> calls{[] { count_if(on, lent, "x & 1"); },
                                                   [] { count_odd(on); },
                                                   [] { earlier.wait(); },
                                                   [] { engine(); },
                                                   [] { on.upload(items); },
                                                   [] { find_subgroup_target(on); }};
    int unrefused = static_cast<int>(calls.size());
    for (const auto& call : calls) {
      try {
        call();
      } catch (const error& refusal) {
        unrefused -= std::string(refusal.what()).find("fork") != std::string::npos ? 1 : 0;
      }
    }
    std::exit(unrefused);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(count_odd(on), 2U);
}

}  // namespace
}  // namespace lanepack::test
