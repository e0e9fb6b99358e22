#include "call/commands.hpp"

#include <new>

namespace lanepack::detail {
namespace {

cl_command_queue_properties properties_of(cl_command_queue queue, const engine_state& engine) {
  if (queue != engine.queue &&
      (queue_info<cl_context>(queue, CL_QUEUE_CONTEXT) != engine.context ||
       queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE) != engine.device)) {
    throw error(
        "the queue is of another context or device than the engine; make an engine from it");
  }
  return queue_info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES);
}

}  // namespace

commands::commands(const call& on)
    : settings_(on.detail_settings()),
      engine_(settings_.owner.detail_state()),
      whole_(settings_.whole != nullptr ? *settings_.whole : *this),
      properties_(properties_of(settings_.queue, engine_)),
      in_order_((properties_ & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0),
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
  if ((properties_ & CL_QUEUE_PROFILING_ENABLE) != 0 && whole_.outcome_->first.get() == nullptr)
    whole_.outcome_->first = outcome_->done;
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

cl_mem commands::blank(std::uint64_t bytes) {
  cl_mem memory = reserve(scratch::blank, bytes);
  if (scratch_.blank_bytes < bytes) {
    fill({memory, 0}, 0, scratch_.parts[scratch::blank].bytes);
    scratch_.blank_bytes = scratch_.parts[scratch::blank].bytes;
  }
  return memory;
}

array commands::fault_words() {
  constexpr unsigned pairs = 64;  // One command clears them for that many calls.
  if (watched().words.memory != nullptr) return watched().words;
  const array first(whole_.reserve(scratch::fault, pairs * sizeof(cl_uint2)), 0);
  unsigned& clear = whole_.scratch_.clear_faults;
  if (clear == 0) {
    fill(first, 0, pairs * sizeof(cl_uint2));
    clear = pairs;
  }
  return watched().words = first + --clear * sizeof(cl_uint2);
}

array commands::watch(const char* meaning) {
  watched().meaning = meaning;
  return fault_words();
}

void commands::protect(const footprint& touched) {
  has_huge_buffers_ = touched.has_huge_buffers();
  const std::vector<span> outputs = touched.at_risk();
  std::uint64_t bytes = 0;
  for (const span& each : outputs) bytes += each.size_bytes();
  array next(reserve(scratch::saved, bytes), 0);
  for (const span& each : outputs) {
    copy(each, next, each.size_bytes());
    preserved_.emplace_back(each, next);
    next = next + each.size_bytes();
  }
}

call commands::step() const {
  call next = call(settings_.owner, settings_.queue).first_index(settings_.first_index);
  next.detail_settings().whole = &whole_;
  next.detail_settings().overwrites_input = settings_.overwrites_input;
  if (outcome_->done.get() != nullptr) return next.after(outcome_->done.get());
  return next.after(std::vector<cl_event>(settings_.waits.begin(), settings_.waits.end()));
}

void commands::follow(const outcome& step) { outcome_->done = step.done; }

void commands::report(const outcome& step) {
  outcome_->ran = step.ran;
  outcome_->result_type = step.result_type;
  outcome_->result = step.result;
  outcome_->kept_capacity = step.kept_capacity;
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

void commands::read(array from, void* to, size_t bytes) {
  enqueue("clEnqueueReadBuffer", clEnqueueReadBuffer, from.memory, CL_FALSE, from.offset, bytes,
          to);
}

void commands::read_result(array from, const type& item) {
  if (settings_.result) return;
  // Sent to an NVIDIA card together with the kernel, the read completes 7 microseconds later.
  check(clFlush(settings_.queue), "clFlush");
  outcome_->result_type = item;
  outcome_->result = engine_.results->take(item.size());
  read(from, outcome_->result.get(), item.size());
}

void commands::know_count(std::uint64_t count) {
  if (settings_.result) return;
  outcome_->result_type = type_of<cl_ulong>();
  outcome_->result = std::make_shared<std::uint64_t>(count);
}

void commands::end_watch() {
  const faults& all = watched();
  const bool reads_words = all.words.memory != nullptr;
  // A later call that takes the result for its length then fails too.
  if (settings_.result) undo_on_fault(*settings_.result, {});
  check(clFlush(settings_.queue), "clFlush");
  outcome_->found = engine_.results->take(sizeof(faults::found));
  auto* seen = new (outcome_->found.get()) faults::found{};
  if (reads_words) read(all.words, seen, sizeof(cl_uint2));
  if (all.greatest_length) read(all.length, &seen->length, sizeof(cl_ulong));
}

std::shared_ptr<const outcome> commands::finish() {
  for (const auto& [output, saved] : preserved_) undo_on_fault(output, saved);
  if (outcome_->watched.are_possible()) end_watch();
  // Another queue may wait for the event, and only a flush promises that it will ever complete.
  check(clFlush(settings_.queue), "clFlush");
  finished_ = true;
  return outcome_;
}

}  // namespace lanepack::detail
