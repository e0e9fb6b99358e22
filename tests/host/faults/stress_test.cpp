// Calls of mixed algorithms and sizes, from several threads and on several queues at once.
#include <unistd.h>

#include <atomic>
#include <iostream>
#include <thread>

#include "call/engine_state.hpp"
#include "host/faults/exercises.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

constexpr size_t threads = 8;
constexpr size_t in_flight = 4;  // Of each thread.
constexpr unsigned hang_seconds = 120;

/// Every magnitude up to 2^16 is as likely as another, and one size in 64 has any up to `most`.
size_t draw_size(std::mt19937& random, size_t most) {
  const size_t limit = random() % 64 == 0 ? most : std::min<size_t>(most, 1 << (random() % 17));
  return random() % (limit + 1);
}

TEST(stress, no_wrong_result_and_no_hang) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "Oclgrind is not thread-safe";
  const bool full = test_scope() == scope::full;
  const size_t calls = full ? 100'000 : 480;
  const engine e = engine_with();
  const random_items items(e, full ? 1 << 22 : 1 << 18);
  std::atomic<size_t> right{0};

  // Intel's CPU runtime 2026.22 can deadlock in itself where several threads wait on such queues.
  const detail::description& device = e.detail_state().described;
  const bool in_order_only = device.kind == "cpu" && device.platform == "Intel(R) OpenCL";
  if (in_order_only)
    std::cout << "skipped queues out of order, on which this runtime can deadlock\n";

  const auto work = [&](unsigned seed) {
    std::mt19937 random(seed);
    // A queue in order and, where the device has them, one out of order.
    const auto ordered = new_queue(e);
    const auto unordered = new_queue(e, in_order_only ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    std::vector<exercise> slots;
    while (slots.size() < in_flight) slots.emplace_back(e, items);

    for (size_t turn = 0; turn < calls / threads + in_flight; ++turn) {
      exercise& slot = slots[turn % in_flight];
      if (turn >= in_flight) {
        ASSERT_TRUE(slot.is_right()) << "thread " << seed << ", call " << turn - in_flight;
        ++right;
      }
      alarm(hang_seconds);  // Ends the process unless a later turn, in any thread, puts it off.
      if (turn >= calls / threads) continue;
      const call on(e, random() % 2 == 0 || unordered.get() == nullptr ? ordered : unordered);
      const size_t size = draw_size(random, items.host.size());
      const size_t first = random() % (items.host.size() - size + 1);
      const size_t kind = random() % exercise::kinds();
      slot.start(on, kind, first, size, random());
    }
  };
  std::vector<std::thread> running;
  while (running.size() < threads) running.emplace_back(work, running.size());
  for (std::thread& thread : running) thread.join();
  alarm(0);

  EXPECT_EQ(right, calls);
  std::cout << right << " right calls on " << device_name(e.device()) << '\n';
}

}  // namespace
}  // namespace lanepack::test
