// To the driver every event is complete from the start, so it never waits. An event's true status
// is its command's.
#include "layer/intel/events.hpp"

#include "layer/intel/hooks.hpp"

namespace lanepack::detail::layer::intel {
namespace {

auto& events() { return lasting<registry<cl_event, command>>(); }

cl_int retain_event(cl_event event) {
  events().retain(event);
  return driver.clRetainEvent(event);
}

cl_int release_event(cl_event event) {
  events().release(event);
  return driver.clReleaseEvent(event);
}

std::shared_ptr<command> command_of(cl_event event) {
  auto found = events().find(event);
  if (found == nullptr) accepted(CL_INVALID_EVENT);
  return found;
}

command_list commands_of(cl_uint count, const cl_event* list) {
  command_list found;
  for (cl_uint k = 0; k < count; ++k) found.push_back(command_of(list[k]));
  return found;
}

cl_event create_user_event(cl_context context, cl_int* status_out) {
  return guard_creation<cl_event>(status_out, [&](cl_event& made) {
    made = create("clCreateUserEvent", driver.clCreateUserEvent, context);
    events().add(made, add_user_event());
    return driver.clSetUserEventStatus(made, CL_COMPLETE);
  });
}

cl_int set_user_event(cl_event event, cl_int status) {
  if (status <= CL_COMPLETE && end_user_event(command_of(event), status)) return CL_SUCCESS;
  return driver.clSetUserEventStatus(event, status);  // It knows which error this is.
}

cl_int event_info(cl_event event, cl_event_info key, size_t capacity, void* out, size_t* size_out) {
  if (key != CL_EVENT_COMMAND_EXECUTION_STATUS)
    return driver.clGetEventInfo(event, key, capacity, out, size_out);
  return reply{capacity, out, size_out}.value(state_of(*command_of(event)).status);
}

cl_int profiling_info(cl_event event, cl_profiling_info key, size_t capacity, void* out,
                      size_t* size_out) {
  const command_state state = state_of(*command_of(event));
  auto* const queue = query<cl_command_queue>("clGetEventInfo", driver.clGetEventInfo, event,
                                              CL_EVENT_COMMAND_QUEUE);
  if (queue == nullptr || state.status != CL_COMPLETE ||
      (query<cl_command_queue_properties>("clGetCommandQueueInfo", driver.clGetCommandQueueInfo,
                                          queue, CL_QUEUE_PROPERTIES) &
       CL_QUEUE_PROFILING_ENABLE) == 0)
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  if (key < CL_PROFILING_COMMAND_QUEUED || key > CL_PROFILING_COMMAND_COMPLETE)
    return CL_INVALID_VALUE;
  return reply{capacity, out, size_out}.value(key < CL_PROFILING_COMMAND_END ? state.started
                                                                             : state.ended);
}

cl_int set_callback(cl_event event, cl_int reached, void (*notify)(cl_event, cl_int, void*),
                    void* data) {
  const decltype(notify) ignore = [](cl_event, cl_int, void*) {};
  accepted(driver.clSetEventCallback(event, reached, notify != nullptr ? ignore : nullptr, data));
  when_reached(*command_of(event), reached,
               [=, held = hold(event, retain_event, release_event)](cl_int status) {
                 notify(event, status < 0 ? status : reached, data);
               });
  return CL_SUCCESS;
}

cl_int wait_for_events(cl_uint count, const cl_event* list) {
  accepted(driver.clWaitForEvents(count, list));
  bool failed = false;
  for (const auto& each : commands_of(count, list)) failed |= wait_for(*each).status < 0;
  return failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int finish(cl_command_queue queue) {
  accepted(driver.clFinish(queue));
  wait_for(queue);
  return take_failure(queue);
}

cl_int marker(cl_command_queue queue, cl_uint waits, const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueMarkerWithWaitList(queue, waits, list, event));
  return submit({queue, waits, list, event}, {}, {waits == 0, false});
}

cl_int barrier(cl_command_queue queue, cl_uint waits, const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueBarrierWithWaitList(queue, waits, list, event));
  return submit({queue, waits, list, event}, {}, {waits == 0, true});
}

cl_int old_marker(cl_command_queue queue, cl_event* event) {
  accepted(driver.clEnqueueMarker(queue, event));
  return submit({queue, 0, nullptr, event}, {}, {true, false});
}

cl_int old_barrier(cl_command_queue queue) { return barrier(queue, 0, nullptr, nullptr); }

cl_int old_wait(cl_command_queue queue, cl_uint waits, const cl_event* list) {
  accepted(driver.clEnqueueWaitForEvents(queue, waits, list));
  return submit({queue, waits, list, nullptr}, {}, {false, true});
}

}  // namespace

cl_int submit(const enqueued& call, command_work work, command_order order) {
  // The driver then lets go of what the command named, the program's memory too.
  accepted(driver.clFinish(call.queue));
  const auto properties = query<cl_command_queue_properties>(
      "clGetCommandQueueInfo", driver.clGetCommandQueueInfo, call.queue, CL_QUEUE_PROPERTIES);
  if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) order = {true, true};
  const auto made =
      add_command(call.queue, order, commands_of(call.waits, call.wait_list), std::move(work));

  const command_state state = call.blocking != CL_FALSE ? wait_for(*made) : state_of(*made);
  cl_int status = CL_SUCCESS;
  if (state.has_own_failure || call.blocking != CL_FALSE) {
    const cl_int unreported = take_failure(call.queue);
    status = state.status != CL_COMPLETE ? state.status : unreported;
  }
  if (call.event == nullptr) return status;
  if (status == CL_SUCCESS) {
    events().add(*call.event, made);
  } else {
    driver.clReleaseEvent(std::exchange(*call.event, nullptr));
  }
  return status;
}

void hook_events(cl_icd_dispatch& table) {
  table.clRetainEvent = retain_event;
  table.clReleaseEvent = release_event;
  table.clCreateUserEvent = create_user_event;
  table.clSetUserEventStatus = guarded<set_user_event>;
  table.clGetEventInfo = guarded<event_info>;
  table.clGetEventProfilingInfo = guarded<profiling_info>;
  table.clSetEventCallback = guarded<set_callback>;
  table.clWaitForEvents = guarded<wait_for_events>;
  table.clFinish = guarded<finish>;
  table.clEnqueueMarkerWithWaitList = guarded<marker>;
  table.clEnqueueBarrierWithWaitList = guarded<barrier>;
  table.clEnqueueMarker = guarded<old_marker>;
  table.clEnqueueBarrier = guarded<old_barrier>;
  table.clEnqueueWaitForEvents = guarded<old_wait>;
}

}  // namespace lanepack::detail::layer::intel
