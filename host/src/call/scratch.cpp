#include "call/scratch.hpp"

#include <algorithm>

#include "device/api.hpp"
#include "numbers/rounding.hpp"

namespace lanepack::detail {
namespace {

constexpr std::uint64_t most_doubled = 64 << 20;

void forget_finished(scratch& s) {
  while (!s.in_flight.empty()) {
    const auto status =
        query<cl_int>("clGetEventInfo", clGetEventInfo, s.in_flight.front()->done.get(),
                      CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status > CL_COMPLETE) return;
    if (status < CL_COMPLETE) s.distrust();
    s.in_flight.pop_front();
  }
}

}  // namespace

scratch_pool::~scratch_pool() {
  for (const scratch& s : all_) {
    for (const auto& call : s.in_flight) {
      cl_event done = call->done;
      clWaitForEvents(1, &done);
    }
  }
}

scratch& scratch_pool::lease(cl_command_queue ordered_queue) {
  const std::lock_guard lock(mutex_);
  auto found = std::find_if(all_.begin(), all_.end(), [&](scratch& s) {
    if (s.leased) return false;
    forget_finished(s);
    return s.in_flight.empty() || (ordered_queue != nullptr && s.ordered_queue == ordered_queue);
  });
  if (found == all_.end()) found = all_.emplace(all_.end());
  found->leased = true;
  if (found->ordered_queue != ordered_queue) {
    found->ordered_queue = handle<cl_command_queue>::share(ordered_queue);
  }
  return *found;
}

void scratch_pool::give_back(scratch& leased, std::shared_ptr<const outcome> used_by) {
  const std::lock_guard lock(mutex_);
  if (used_by) leased.in_flight.push_back(std::move(used_by));
  leased.leased = false;
}

bool scratch_pool::reserve(scratch& owner, scratch::part which, std::uint64_t bytes,
                           std::uint64_t largest) {
  scratch::allocation& part = owner.parts[which];
  if (bytes <= part.bytes) return false;
  // Doubling keeps a run of growing inputs to a few allocations.
  std::uint64_t rounded = 4096;
  while (rounded < bytes) rounded *= 2;
  if (which >= scratch::first_copy || bytes > most_doubled)
    rounded = round_up(bytes, std::max<std::uint64_t>(rounded / 256, 4096));
  // NVIDIA's driver gives larger buffers than it promises, so it is asked all the same.
  rounded = std::min(rounded, std::max(bytes, largest));
  try {
    part.memory = buffer(
        create("clCreateBuffer", clCreateBuffer, context_, CL_MEM_READ_WRITE, rounded, nullptr));
  } catch (const opencl_error& failure) {
    if (failure.status() != CL_INVALID_BUFFER_SIZE) throw;
    throw error("the call needs " + std::to_string(bytes) +
                " bytes of scratch in one buffer, and the device's largest has " +
                std::to_string(largest));
  }
  bytes_ += rounded - part.bytes;
  part.bytes = rounded;
  ++allocations_;
  return true;
}

}  // namespace lanepack::detail
