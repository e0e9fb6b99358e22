#include "layer/intel/schedule.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <set>

#include "layer/intel/hooks.hpp"

namespace lanepack::detail::layer::intel {

struct command {
  command_state state;
  std::shared_ptr<_cl_command_queue> queue;  // Null for a user event, and once it has ended.
  command_work work;
  size_t awaited = 0;  // Commands that it follows and that have not ended.
  bool follows_a_failure = false;
  command_list followers;
  std::vector<std::function<void(cl_int)>> callbacks;

  bool has_ended() const { return state.status <= CL_COMPLETE; }
};

namespace {

struct busy_queue {
  std::set<std::shared_ptr<command>> open;  // Since the last that follows all.
  std::shared_ptr<command> barrier;
};

struct timetable {
  std::mutex mutex;  // Of these members and of every command.
  std::condition_variable changed;
  std::map<cl_command_queue, busy_queue> queues;
  std::map<cl_command_queue, cl_int> failures;
  std::deque<std::shared_ptr<command>> ready;

  std::recursive_mutex executing;  // Also of the clock. Freeing may call the program back.
  cl_ulong clock = 1;
};

void follow(const std::shared_ptr<command>& later, const std::shared_ptr<command>& earlier) {
  if (earlier == nullptr) return;
  later->follows_a_failure |= earlier->state.status < 0;
  if (earlier->has_ended()) return;
  ++later->awaited;
  earlier->followers.push_back(later);
}

void leave_queue(const std::shared_ptr<command>& ended, timetable& all) {
  const auto found = all.queues.find(ended->queue.get());
  if (found == all.queues.end()) return;
  busy_queue& queue = found->second;
  queue.open.erase(ended);
  if (queue.barrier == ended) queue.barrier = nullptr;
  if (queue.open.empty()) all.queues.erase(found);
}

/// Takes the lock, and gives it up before the callbacks, which may call OpenCL.
void end_command(const std::shared_ptr<command>& ended, const command_state& state,
                 std::unique_lock<std::mutex> lock) {
  auto& all = lasting<timetable>();
  ended->state = state;
  if (state.has_own_failure) all.failures[ended->queue.get()] = state.status;
  leave_queue(ended, all);
  for (const auto& later : std::exchange(ended->followers, {})) {
    later->follows_a_failure |= state.status < 0;
    if (--later->awaited == 0) all.ready.push_back(later);
  }
  const auto callbacks = std::exchange(ended->callbacks, {});
  const auto queue = std::move(ended->queue);
  lock.unlock();
  all.changed.notify_all();
  for (const auto& each : callbacks) each(state.status);
}

command_state execute(const command_work& work) {
  auto& all = lasting<timetable>();
  const std::lock_guard lock(all.executing);
  double nanoseconds = 0;
  const cl_int status = guard([&] {
    if (work) nanoseconds = work();
    return CL_COMPLETE;
  });
  const cl_ulong started = all.clock;
  all.clock += std::max<cl_ulong>(static_cast<cl_ulong>(nanoseconds), 1);
  return {status, status != CL_COMPLETE, started, all.clock};
}

void run_ready_commands() {
  auto& all = lasting<timetable>();
  for (;;) {
    std::unique_lock lock(all.mutex);
    if (all.ready.empty()) return;
    const std::shared_ptr<command> taken = std::move(all.ready.front());
    all.ready.pop_front();
    taken->state.status = CL_RUNNING;
    lock.unlock();
    const command_state state = taken->follows_a_failure
                                    ? command_state{CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}
                                    : execute(taken->work);
    taken->work = nullptr;  // It may hold the last reference to a buffer.
    lock.lock();
    end_command(taken, state, std::move(lock));
  }
}

}  // namespace

std::shared_ptr<command> add_command(cl_command_queue queue, command_order order,
                                     const command_list& after, command_work work) {
  auto made = std::make_shared<command>();
  made->queue = hold(queue, driver.clRetainCommandQueue, driver.clReleaseCommandQueue);
  made->work = std::move(work);
  {
    auto& all = lasting<timetable>();
    const std::lock_guard lock(all.mutex);
    busy_queue& own = all.queues[queue];
    for (const auto& each : after) follow(made, each);
    follow(made, own.barrier);
    if (order.follows_all) {
      for (const auto& each : std::exchange(own.open, {})) follow(made, each);
    }
    own.open.insert(made);
    if (order.precedes_all) own.barrier = made;
    if (made->awaited == 0) all.ready.push_back(made);
  }
  run_ready_commands();
  return made;
}

std::shared_ptr<command> add_user_event() {
  auto made = std::make_shared<command>();
  made->state.status = CL_SUBMITTED;
  return made;
}

bool end_user_event(const std::shared_ptr<command>& event, cl_int status) {
  std::unique_lock lock(lasting<timetable>().mutex);
  if (event->state.status != CL_SUBMITTED) return false;
  end_command(event, {status}, std::move(lock));
  run_ready_commands();
  return true;
}

command_state state_of(const command& watched) {
  const std::lock_guard lock(lasting<timetable>().mutex);
  return watched.state;
}

void when_reached(command& watched, cl_int reached, std::function<void(cl_int)> then) {
  std::unique_lock lock(lasting<timetable>().mutex);
  const cl_int status = watched.state.status;
  if (status > reached) return watched.callbacks.push_back(std::move(then));
  lock.unlock();
  then(status);
}

command_state wait_for(const command& awaited) {
  run_ready_commands();  // A callback may wait, in the thread that would have run them.
  auto& all = lasting<timetable>();
  std::unique_lock lock(all.mutex);
  all.changed.wait(lock, [&] { return awaited.has_ended(); });
  return awaited.state;
}

void wait_for(cl_command_queue queue) {
  auto& all = lasting<timetable>();
  std::unique_lock lock(all.mutex);
  const auto found = all.queues.find(queue);
  if (found == all.queues.end()) return;
  const auto open = found->second.open;
  lock.unlock();
  for (const auto& each : open) wait_for(*each);
}

cl_int take_failure(cl_command_queue queue) {
  auto& all = lasting<timetable>();
  const std::lock_guard lock(all.mutex);
  const auto taken = all.failures.extract(queue);
  return taken.empty() ? CL_SUCCESS : taken.mapped();
}

}  // namespace lanepack::detail::layer::intel
