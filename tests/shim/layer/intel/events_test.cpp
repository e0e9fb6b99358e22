// Commands run in the order that queues and events give them.
#include <future>

#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

TEST(events, hold_back_their_commands_and_the_rest_of_the_queue) {
  cl_command_queue queue = bench().queue;
  alignas(64) std::array<cl_uint, 5> lent{};
  const buffer memory(
      create("buffer", clCreateBuffer, bench().context, CL_MEM_USE_HOST_PTR, 16, &lent[1]));
  const auto gate = new_user_event();
  cl_event after = gate;
  words written(4), read(4, 9);
  EXPECT_OK(
      clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, 16, written.data(), 1, &after, nullptr));
  const auto added = add_to(memory, 10);
  EXPECT_OK(clEnqueueReadBuffer(queue, memory, CL_FALSE, 0, 16, read.data(), 0, nullptr, nullptr));
  lent[1] = 77;
  void* mapped = create("map", clEnqueueMapBuffer, queue, memory.get(), CL_FALSE, CL_MAP_READ, 0,
                        16, 0, nullptr, nullptr);
  EXPECT_OK(clFlush(queue));
  EXPECT_EQ(status_of(gate), CL_SUBMITTED);
  EXPECT_EQ(status_of(added), CL_QUEUED);
  EXPECT_EQ(read, words(4, 9));
  EXPECT_EQ(lent[1], 77U);

  std::iota(written.begin(), written.end(), 0);
  EXPECT_EQ(clSetUserEventStatus(gate, CL_RUNNING), CL_INVALID_VALUE);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(status_of(added), CL_COMPLETE);
  EXPECT_EQ(query<cl_command_type>("type", clGetEventInfo, added.get(), CL_EVENT_COMMAND_TYPE),
            cl_command_type{CL_COMMAND_NDRANGE_KERNEL});
  EXPECT_EQ(read, counting(4, 10));
  EXPECT_EQ(words(&lent[1], lent.end()), read);
  EXPECT_OK(clEnqueueUnmapMemObject(queue, memory, mapped, 0, nullptr, nullptr));
}

TEST(events, keep_what_their_commands_need) {
  const auto gate = new_user_event();
  const buffer out = upload(words(4));
  bool is_destroyed = false;
  {
    const auto queue = another_queue();
    const buffer passing = upload(counting(4));
    clSetMemObjectDestructorCallback(
        passing, [](cl_mem, void* flag) { *static_cast<bool*>(flag) = true; }, &is_destroyed);
    add_to(passing, 3, queue, {gate});
    EXPECT_OK(clEnqueueCopyBuffer(queue, passing, out, 0, 0, 16, 0, nullptr, nullptr));
  }
  EXPECT_FALSE(is_destroyed);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_TRUE(is_destroyed);
  EXPECT_EQ(download<cl_uint>(out), counting(4, 3));
}

TEST(events, that_fail_cancel_what_follows) {
  const auto gate = new_user_event();
  const buffer memory = upload(words{1});
  const auto first = add_to(memory, 1, bench().queue, {gate});
  const auto second = add_to(memory, 1);
  clSetUserEventStatus(gate, -5);
  cl_event last = second;
  EXPECT_EQ(clWaitForEvents(1, &last), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(status_of(gate), -5);
  EXPECT_LT(status_of(first), 0);
  EXPECT_EQ(download<cl_uint>(memory), words{1});
}

TEST(events, alone_order_an_out_of_order_queue_but_for_barriers) {
  const auto queue = another_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const auto gate = new_user_event();
  const buffer memory = upload(words{0});
  add_to(memory, 1, queue, {gate});
  cl_event made = nullptr;
  EXPECT_OK(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &made));
  const handle marker(made);
  add_to(memory, 10, queue);
  EXPECT_EQ(download<cl_uint>(memory, queue), words{10});
  EXPECT_OK(clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr));
  add_to(memory, 100, queue);
  EXPECT_EQ(download<cl_uint>(memory), words{10});
  EXPECT_EQ(status_of(marker), CL_QUEUED);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(download<cl_uint>(memory, queue), words{111});
  EXPECT_EQ(status_of(marker), CL_COMPLETE);
}

TEST(events, call_back_after_the_work_and_callbacks_may_enqueue) {
  struct seen {
    buffer memory = upload(words{0});
    std::vector<cl_int> statuses;
  } all;
  const auto note = [](cl_event event, cl_int status, void* data) {
    auto& noted = *static_cast<seen*>(data);
    noted.statuses.insert(noted.statuses.end(), {status, status_of(event)});
    add_to(noted.memory, 10);
  };
  const auto gate = new_user_event();
  EXPECT_OK(
      clSetEventCallback(add_to(all.memory, 1, bench().queue, {gate}), CL_COMPLETE, note, &all));
  EXPECT_TRUE(all.statuses.empty());
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_OK(clSetEventCallback(gate, CL_SUBMITTED, note, &all));
  EXPECT_EQ(all.statuses, (std::vector{CL_COMPLETE, CL_COMPLETE, CL_SUBMITTED, CL_COMPLETE}));
  EXPECT_EQ(download<cl_uint>(all.memory), words{21});
  EXPECT_EQ(clSetEventCallback(gate, CL_COMPLETE, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST(events, let_a_long_chain_go_from_another_thread) {
  const auto gate = new_user_event();
  const buffer memory = upload(words{0});
  add_to(memory, 1, bench().queue, {gate});
  for (int k = 0; k < 20'000; ++k) clEnqueueBarrierWithWaitList(bench().queue, 0, nullptr, nullptr);
  auto read = std::async(std::launch::async, [&] { return download<cl_uint>(memory); });
  EXPECT_EQ(read.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(read.get(), words{1});
}

TEST(events, come_from_many_threads) {
  const buffer memory = upload(words(64));
  add_to(memory, 0);
  std::vector<std::future<void>> threads(4);
  for (size_t k = 0; k < threads.size(); ++k) {
    threads[k] = std::async(std::launch::async, [&, k] {
      const auto own = another_queue();
      for (int n = 0; n < 50; ++n) add_to(memory, 1, k % 2 == 0 ? own.get() : bench().queue);
      EXPECT_OK(clFinish(own));
    });
  }
  threads.clear();
  EXPECT_EQ(download<cl_uint>(memory), words(64, 200));
}

TEST(events, give_modelled_times_that_repeat_and_grow_with_the_work) {
  const auto time = [](cl_event event, cl_profiling_info key) {
    return query<cl_ulong>("time", clGetEventProfilingInfo, event, key);
  };
  const auto length = [&](cl_event event) {
    return time(event, CL_PROFILING_COMMAND_END) - time(event, CL_PROFILING_COMMAND_START);
  };
  const buffer few = upload(words(64));
  const auto first = add_to(few, 1);
  const auto second = add_to(few, 1);
  EXPECT_EQ(length(first), length(second));
  EXPECT_GE(time(second, CL_PROFILING_COMMAND_QUEUED), time(first, CL_PROFILING_COMMAND_END));
  EXPECT_GT(length(add_to(upload(words(1 << 19)), 1)), 2 * length(first));
  EXPECT_EQ(clGetEventProfilingInfo(add_to(few, 1, another_queue()), CL_PROFILING_COMMAND_END, 0,
                                    nullptr, nullptr),
            CL_PROFILING_INFO_NOT_AVAILABLE);
}

}  // namespace
}  // namespace lanepack::detail
