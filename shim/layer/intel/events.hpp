// Enqueueing a command that the driver has accepted.
#pragma once

#include "layer/intel/schedule.hpp"

namespace lanepack::detail::layer::intel {

/// What every `clEnqueue*` call has.
struct enqueued {
  cl_command_queue queue;
  cl_uint waits;
  const cl_event* wait_list;
  cl_event* event;  // The driver has made it, if the program asked for one.
  cl_bool blocking = CL_FALSE;
};

/// Returns the call's status. `order` counts in an out-of-order queue.
cl_int submit(const enqueued& call, command_work work, command_order order = {});

/// For a command that moves memory, which the model gives no time.
template <class Work>
cl_int submit_transfer(const enqueued& call, Work work) {
  return submit(call, [work = std::move(work)] {
    work();
    return 0.0;
  });
}

}  // namespace lanepack::detail::layer::intel
