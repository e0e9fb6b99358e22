#include "lanepack/result.hpp"

#include <array>

#include "call/outcome.hpp"
#include "device/api.hpp"
#include "memory/fork.hpp"

namespace lanepack {
namespace {

/// How many items were kept, and how many there were, if the call tells.
std::array<std::uint64_t, 2> counts(const detail::outcome& outcome) {
  std::array<std::uint64_t, 2> both{};
  const void* bytes = outcome.await_result();
  std::memcpy(both.data(), bytes, outcome.result_type->size());
  return both;
}

}  // namespace

void detail::outcome::wait() const {
  refuse_fork();
  cl_event event = done;
  check(clWaitForEvents(1, &event), "clWaitForEvents");
  if (found) watched.report(*static_cast<const faults::found*>(found.get()));
}

const void* detail::outcome::await_result() const {
  if (!result_type) throw error("the result was left on the device by result_to; read it there");
  wait();
  return result.get();
}

output_too_small::output_too_small(const std::string& output, std::uint64_t needed,
                                   std::uint64_t capacity)
    : error(output + " has room for " + std::to_string(capacity) + " items, and needs " +
            std::to_string(needed)),
      needed_(needed) {}

cl_event pending::event() const noexcept { return outcome_->done; }
void pending::wait() const { outcome_->wait(); }
const variant& pending::variant() const noexcept { return outcome_->ran; }
std::chrono::nanoseconds pending::device_time() const {
  if (outcome_->first.get() == nullptr)
    throw error("to time a call, run it on a queue that has CL_QUEUE_PROFILING_ENABLE");
  wait();
  const auto time_of = [](cl_event command, cl_profiling_info moment) {
    return detail::query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo, command,
                                   moment);
  };
  return std::chrono::nanoseconds(time_of(outcome_->done, CL_PROFILING_COMMAND_END) -
                                  time_of(outcome_->first, CL_PROFILING_COMMAND_START));
}

bool pending::detail_has_checks() const noexcept { return !outcome_->watched.checked.empty(); }

std::uint64_t selection::needed() const { return counts(outcome())[0]; }

std::uint64_t selection::count() const {
  const auto [kept, all] = counts(outcome());
  if (kept > outcome().kept_capacity)
    throw output_too_small("the output", kept, outcome().kept_capacity);
  if (all - kept > outcome().dropped_capacity) {
    throw output_too_small("the output for dropped items", all - kept, outcome().dropped_capacity);
  }
  return kept;
}

}  // namespace lanepack
