// The order of commands. Each runs as soon as nothing holds it back, inside the call that lets it,
// and one at a time in the process. So only a user event, or another thread, leaves one waiting.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "device/api.hpp"

namespace lanepack::detail::layer::intel {

/// What a command does. It returns the nanoseconds that this is modelled to take, and throws
/// `opencl_error` if it fails.
using command_work = std::function<double()>;

/// A command, or a user event.
struct command;
using command_list = std::vector<std::shared_ptr<command>>;

/// In its queue. Every command of an in-order queue has both.
struct command_order {
  bool follows_all = false;
  bool precedes_all = false;
};

struct command_state {
  cl_int status = CL_QUEUED;
  /// It did not fail for the sake of another.
  bool has_own_failure = false;
  // By the modelled clock.
  cl_ulong started = 0;
  cl_ulong ended = 0;
};

/// Runs it too, unless it must wait.
std::shared_ptr<command> add_command(cl_command_queue queue, command_order order,
                                     const command_list& after, command_work work);

std::shared_ptr<command> add_user_event();
/// Runs what waited for it. False if it is no user event, or has ended.
bool end_user_event(const std::shared_ptr<command>& event, cl_int status);

command_state state_of(const command& watched);
/// Calls `then` once the status is `reached` or past it: at once, if it is.
void when_reached(command& watched, cl_int reached, std::function<void(cl_int status)> then);

command_state wait_for(const command& awaited);
/// Waits for the commands that the queue has now.
void wait_for(cl_command_queue queue);

/// The status of a command of this queue that failed, once. Otherwise CL_SUCCESS.
cl_int take_failure(cl_command_queue queue);

}  // namespace lanepack::detail::layer::intel
