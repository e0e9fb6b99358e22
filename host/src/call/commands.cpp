#include "call/commands.hpp"

namespace lanepack::detail {
namespace {

bool is_in_order(cl_command_queue queue, const engine_state& engine) {
  if (queue != engine.queue &&
      (queue_info<cl_context>(queue, CL_QUEUE_CONTEXT) != engine.context ||
       queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE) != engine.device)) {
    throw error(
        "the queue is of another context or device than the engine; make an engine from it");
  }
  return (queue_info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) &
          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

}  // namespace

commands::commands(const call& on)
    : settings_(on.detail_settings()),
      engine_(settings_.owner.detail_state()),
      in_order_(is_in_order(settings_.queue, engine_)),
      scratch_(engine_.scratches.lease(in_order_ ? settings_.queue : nullptr)) {}

commands::~commands() {
  if (!finished_) {
    // A call that was cut short may have left a counter set, or a step at work in the scratch.
    scratch_.distrust();
    cl_event idle = nullptr;
    if (clEnqueueMarkerWithWaitList(settings_.queue, 0, nullptr, &idle) == CL_SUCCESS) {
      outcome_->done = handle<cl_event>(idle);
      clFlush(settings_.queue);
    }
  }
  engine_.scratches.give_back(scratch_, outcome_->done.get() != nullptr ? outcome_ : nullptr);
}

template <class Function, class... Arguments>
void commands::enqueue(const char* name, Function function, Arguments... leading) {
  std::vector<cl_event> waits;
  if (outcome_->done.get() == nullptr) {
    waits.assign(settings_.waits.begin(), settings_.waits.end());
  } else if (!in_order_) {
    waits.push_back(outcome_->done);
  }
  cl_event done = nullptr;
  check(function(settings_.queue, leading..., static_cast<cl_uint>(waits.size()),
                 waits.empty() ? nullptr : waits.data(), &done),
        name);
  outcome_->done = handle<cl_event>(done);
}

cl_mem commands::reserve(scratch::part part, std::uint64_t bytes) {
  if (engine_.scratches.reserve(scratch_, part, bytes, engine_.described.max_allocation) &&
      part == scratch::states) {
    scratch_.epoch = 0;
  }
  return scratch_.parts[part].memory;
}

std::pair<cl_mem, unsigned> commands::fresh_states(const std::string& backend,
                                                   std::uint64_t bytes) {
  cl_mem states = reserve(scratch::states, ticket_bytes + bytes);
  if (scratch_.epoch == 0 || scratch_.epoch >= engine_.limits.epochs ||
      scratch_.state_backend != backend) {
    fill({states, 0}, 0, scratch_.parts[scratch::states].bytes);
    scratch_.epoch = 0;
    scratch_.state_backend = backend;
  }
  return {states, ++scratch_.epoch};
}

array commands::zeros(std::uint64_t bytes) {
  const array first(reserve(scratch::zeros, bytes), 0);
  if (scratch_.clear_bytes < bytes) {
    fill(first, 0, bytes);
    scratch_.clear_bytes = bytes;
  }
  return first;
}

span commands::temporary(scratch::part part, const type& item, std::uint64_t size) {
  return {reserve(part, size * item.size()), item, 0, size};
}

array commands::upload(scratch::part part, std::vector<unsigned char> bytes) {
  cl_mem memory = reserve(part, bytes.size());
  outcome_->uploaded = std::move(bytes);
  enqueue("clEnqueueWriteBuffer", clEnqueueWriteBuffer, memory, CL_FALSE, 0,
          outcome_->uploaded.size(), outcome_->uploaded.data());
  return {memory, 0};
}

array commands::watch(const char* meaning) {
  constexpr unsigned words = 64;  // One command clears them for that many calls.
  const array first(reserve(scratch::fault, words * sizeof(cl_uint)), 0);
  if (scratch_.clear_faults == 0) {
    fill(first, 0, words * sizeof(cl_uint));
    scratch_.clear_faults = words;
  }
  meaning_ = meaning;
  return watched_ = first + --scratch_.clear_faults * sizeof(cl_uint);
}

call commands::step() const {
  const call next = call(settings_.owner, settings_.queue).first_index(settings_.first_index);
  if (outcome_->done.get() != nullptr) return next.after(outcome_->done.get());
  return next.after(std::vector<cl_event>(settings_.waits.begin(), settings_.waits.end()));
}

void commands::follow(const outcome& step) {
  outcome_->done = step.done;
  outcome_->faults.insert(outcome_->faults.end(), step.faults.begin(), step.faults.end());
}

void commands::report(const outcome& step) {
  outcome_->ran = step.ran;
  outcome_->result_type = step.result_type;
  outcome_->result = step.result;
  outcome_->kept_room = step.kept_room;
}

void commands::fill(array to, cl_uint word, std::uint64_t bytes) {
  enqueue("clEnqueueFillBuffer", clEnqueueFillBuffer, to.memory, &word, sizeof(word), to.offset,
          bytes);
}

void commands::copy(array from, array to, std::uint64_t bytes) {
  if (bytes == 0) return;
  enqueue("clEnqueueCopyBuffer", clEnqueueCopyBuffer, from.memory, to.memory, from.offset,
          to.offset, bytes);
}

void commands::launch(cl_kernel kernel, size_t groups, size_t work_group) {
  const size_t work_items = groups * work_group;
  enqueue("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel, kernel, 1, nullptr, &work_items,
          &work_group);
}

void commands::read_result(array from, const type& item) {
  if (settings_.result) return;
  // Sent to an NVIDIA card together with the kernel, the read completes 7 microseconds later.
  check(clFlush(settings_.queue), "clFlush");
  outcome_->result_type = item;
  outcome_->result = engine_.results->take(item.size());
  enqueue("clEnqueueReadBuffer", clEnqueueReadBuffer, from.memory, CL_FALSE, from.offset,
          item.size(), outcome_->result.get());
}

void commands::know_count(std::uint64_t count) {
  if (settings_.result) return;
  outcome_->result_type = type_of<cl_ulong>();
  outcome_->result = std::make_shared<std::uint64_t>(count);
}

std::shared_ptr<const outcome> commands::finish() {
  if (meaning_ != nullptr) {
    check(clFlush(settings_.queue), "clFlush");
    outcome_->faults.push_back({engine_.results->take(sizeof(cl_uint)), meaning_});
    enqueue("clEnqueueReadBuffer", clEnqueueReadBuffer, watched_.memory, CL_FALSE, watched_.offset,
            sizeof(cl_uint), outcome_->faults.back().word.get());
  }
  // Another queue may wait for the event, and only a flush promises that it will ever complete.
  check(clFlush(settings_.queue), "clFlush");
  finished_ = true;
  return outcome_;
}

}  // namespace lanepack::detail
