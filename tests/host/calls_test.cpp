// What every call promises: events, queues, threads, counts on the device, and no waste.

#include <thread>

#include "call/engine_state.hpp"
#include "device/api.hpp"
#include "support/refusal.hpp"
#include "support/system.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

size_t scaled(size_t size, size_t tiny) { return test_scope() == scope::tiny ? tiny : size; }

class calls : public testing::Test {
 protected:
  const engine& e = default_engine();
  const size_t size = scaled(50001, 301);
  device_array<int> input{e, iota(size)};
  device_array<int> output{e, {}, size};
};

TEST_F(calls, a_small_output_is_not_overrun_and_the_need_is_told) {
  const auto odd = odd_below(size);
  for (const size_t room : {size_t{0}, size_t{1}, odd.size() - 1}) {
    const device_array<int> little(e, {}, room);
    const selection kept = copy_if(e, input, little, "x & 1");
    EXPECT_EQ(kept.needed(), odd.size());
    EXPECT_TRUE(little.holds({odd.data(), odd.data() + room}));
    try {
      kept.count();
      ADD_FAILURE() << "count() hid the truncation";
    } catch (const output_too_small& refusal) {
      EXPECT_EQ(refusal.needed(), odd.size());
    }
  }
}

TEST_F(calls, no_output_of_any_member_is_overrun) {
  for (const engine& owner : {e, engine_with({"emulated"})}) {
    const device_array<int> first(e, {}, 3);
    const device_array<int> second(e, {}, 2);
    EXPECT_THROW(partition_copy(owner, input, output, second, "x & 1").count(), output_too_small);
    EXPECT_TRUE(second.holds({0, 2}));
    EXPECT_THROW(run_length_encode(owner, input, first, second).count(), output_too_small);
    EXPECT_TRUE(first.holds({0, 1}));
    EXPECT_TRUE(second.holds({1, 1}));
  }
}

TEST_F(calls, a_new_threshold_compiles_and_allocates_nothing) {
  const auto below = [&](int t) {
    return copy_if(e, input, output, expression("x < t").with("t", t));
  };
  below(0).wait();
  const engine_statistics warm = e.statistics();
  std::vector<selection> in_flight;
  in_flight.reserve(300);
  for (int t = 0; t < static_cast<int>(scaled(300, 3)); ++t) in_flight.push_back(below(t));
  for (size_t t = 0; t < in_flight.size(); ++t) EXPECT_EQ(in_flight[t].count(), t);
  EXPECT_EQ(e.statistics().programs_built, warm.programs_built);
  EXPECT_EQ(e.statistics().allocations, warm.allocations);
}

TEST_F(calls, wait_for_their_events_without_blocking_the_host_or_other_queues) {
  if (test_scope() == scope::tiny)
    GTEST_SKIP() << "Oclgrind runs a queue on the thread that flushes it";
  const auto queue = new_queue(e);
  const handle<cl_event> gate(clCreateUserEvent(e.context(), nullptr));
  const selection held = copy_if(call(e, queue).after(gate), input, output, "x & 1");
  const device_array<int> other(e, {}, size);
  EXPECT_EQ(copy_if(e, device_array<int>(e, iota(size)), other, "x & 1").count(), size / 2);
  EXPECT_GT(
      detail::query<cl_int>("", clGetEventInfo, held.event(), CL_EVENT_COMMAND_EXECUTION_STATUS),
      CL_COMPLETE);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(held.count(), size / 2);
  EXPECT_TRUE(output.holds(odd_below(size)));
}

TEST_F(calls, a_count_on_the_device_is_the_next_length) {
  const device_array<cl_ulong> count(e, {42});
  const call chained = call(e).length_from(count).result_to(count);
  const selection first = copy_if(call(e).result_to(count), input, output, "x & 1");
  copy_if(chained, output, output, "x & 1");  // Reads its length from where it writes its count.
  const auto sum = reduce(call(e).length_from(count), output, cl_long{0}).as<cl_long>();
  EXPECT_EQ(sum, static_cast<cl_long>(size / 2 * (size / 2)));
  EXPECT_TRUE(count.holds({size / 2}));
  EXPECT_THROW(first.count(), error);
}

TEST_F(calls, are_timed_from_their_first_command_to_their_last) {
  const engine& owner = default_engine();
  const handle<cl_command_queue> profiling = new_queue(owner, CL_QUEUE_PROFILING_ENABLE);
  const device_array<cl_int> items(owner, iota(100));
  const device_array<cl_long> indices(owner, {}, 100);
  const pending several_steps = argsort(call(owner, profiling), items, indices);
  const auto whole = static_cast<cl_ulong>(several_steps.device_time().count());
  const auto last = [&](cl_profiling_info moment) {
    return detail::query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo,
                                   several_steps.event(), moment);
  };
  EXPECT_GT(whole, last(CL_PROFILING_COMMAND_END) - last(CL_PROFILING_COMMAND_START));
  EXPECT_REFUSED(argsort(owner, items, indices).device_time(), "CL_QUEUE_PROFILING_ENABLE");
}

TEST_F(calls, overlap_on_an_out_of_order_queue) {
  const auto queue = new_queue(e, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  if (queue.get() == nullptr) GTEST_SKIP() << "the device has no out-of-order queues";
  const size_t many = scaled(1 << 20, 301);
  const auto all = iota(many);
  const auto odd = odd_below(many);
  std::vector<device_array<int>> arrays;
  std::vector<selection> in_flight;
  const size_t runs = scaled(10, 2);
  arrays.reserve(runs);
  in_flight.reserve(runs);
  for (size_t run = 0; run < runs; ++run) arrays.emplace_back(e, all);
  for (const auto& items : arrays)
    in_flight.push_back(copy_if(call(e, queue), items, items, "x & 1"));
  for (size_t run = 0; run < runs; ++run) {
    EXPECT_EQ(in_flight[run].count(), many / 2);
    EXPECT_TRUE(arrays[run].holds(odd));
  }
}

TEST_F(calls, come_from_many_threads) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "Oclgrind is not thread-safe";
  const engine cold = engine_with();
  const auto odd = odd_below(size);
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      const auto queue = new_queue(cold);
      const engine reader(queue.get());
      const device_array<int> own(reader, {}, size);
      for (size_t run = 0; run < 900; ++run) {
        const size_t part = size * (run + 1) / 900;
        ASSERT_EQ(copy_if(call(cold, queue), input.items().first(part), own, "x & 1").count(),
                  part / 2);
        ASSERT_TRUE(own.holds({odd.data(), odd.data() + part / 2}));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(cold.statistics().programs_built, 1U);
}

TEST_F(calls, outlast_the_epoch_in_flat_memory_and_release_the_context) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  const auto references = [&] {
    return detail::query<cl_uint>("", clGetContextInfo, e.context(), CL_CONTEXT_REFERENCE_COUNT);
  };
  clFinish(e.queue());
  const cl_uint before = references();
  {
    const engine own(e.context(), e.device());
    // PoCL's buffers hold their last event, and so its queue and context.
    const device_array<int> items(own, iota(size));
    const unsigned runs = own.detail_state().limits.epochs + 1000;
    size_t warm = 0;
    for (size_t run = 0; run < runs; ++run) {
      // Long inputs are rare, so that their tiles' states are old when the epoch comes round.
      const size_t part = run % (runs - 1000) < 3 ? size - run % 7 * 1000 : 100;
      ASSERT_EQ(count_if(own, items.items().first(part), "x & 1").count(), part / 2);
      if (run == 500) warm = peak_bytes();
    }
    EXPECT_LT(peak_bytes() - warm, 2U << 20);
  }
  // A driver's own thread may drop its last reference a moment later.
  for (int tries = 0; tries < 200 && references() > before; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_LE(references(), before);
}

TEST_F(calls, share_scratch_between_layouts) {
  const device_array<cl_long> wide(e, {}, size);
  for (int run = 0; run < 2; ++run) {
    inclusive_scan(e, input, wide);
    EXPECT_EQ(e.download<cl_long>(wide).back(), static_cast<cl_long>(size * (size - 1) / 2));
    EXPECT_EQ(copy_if(e, input, output, "x & 1").count(), size / 2);
  }
}

TEST_F(calls, keep_scratch_under_a_hundredth_of_the_input) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  const engine own = engine_with();
  const buffer large = own.upload(iota(1 << 25));
  EXPECT_EQ(copy_if(own, span_of<int>(large), output, "x & 1").needed(), 1U << 24);
  EXPECT_LT(own.statistics().scratch_bytes, (sizeof(int) << 25) / 100);
}

}  // namespace
}  // namespace lanepack::test
