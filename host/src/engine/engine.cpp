#include "lanepack/engine.hpp"

#include <charconv>

#include "algorithms/select_pass.hpp"
#include "base/system/environment.hpp"
#include "call/engine_state.hpp"
#include "device/cache.hpp"
#include "memory/fork.hpp"
#include "tune/task.hpp"
#include "types/computation.hpp"
#include "variant/public_description.hpp"
#include "variant/tuning_file.hpp"

namespace lanepack {
namespace detail {

variant with_environment(variant forced) {
  if (forced.backend.empty()) forced.backend = environment("LANEPACK_BACKEND");
  const std::string width = environment("LANEPACK_WIDTH");
  if (forced.width == 0 && !width.empty()) {
    const char* end = width.data() + width.size();
    if (std::from_chars(width.data(), end, forced.width).ptr != end || forced.width == 0) {
      throw error("LANEPACK_WIDTH is '" + width + "', not a width such as 8, 16 or 32");
    }
  }
  return forced;
}

engine_state::engine_state(handle<cl_command_queue> own_queue, const variant& forced)
    : queue(std::move(own_queue)),
      context(handle<cl_context>::share(queue_info<cl_context>(queue, CL_QUEUE_CONTEXT))),
      device(queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE)),
      described(describe(loader_api(), device)),
      disk(cache_for(described)),
      probes(context, device, described, disk),
      variants(
          described, with_environment(forced),
          [this](const target& candidate) { return probes.get(candidate); },
          tuning_file().read_or_report()),
      programs(context, device, described, disk),
      results(std::make_shared<pinned_pool>(context, device)),
      scratches(context),
      transfers(std::make_shared<staging>(context, device)) {
  // A mistake in what is forced shows now, not at the first call.
  if (!variants.forced().backend.empty() || variants.forced().width != 0) variants.check_forced();
}

ready_program engine_state::prepare(recipe source) {
  const plan& best = variants.plan_for(source.work());
  std::shared_ptr<program> found = programs.get(source, best);
  if (found->facts().suit(best.work_group))
    return {std::move(source), best, *found, std::move(found)};
  auto settled = std::make_unique<const plan>(settle(source, source.work().size));
  const plan& shape = *settled;
  found = programs.get(source, shape);
  return {std::move(source), shape, *found, std::move(found), std::move(settled)};
}

plan engine_state::settle(const recipe& source, std::uint64_t size) {
  workload work = source.work();
  work.size = size;
  const plan& first = variants.plan_for(work);
  if (!may_disappoint(described, {first.backend, first.width})) return first;
  return variants.settle(work,
                         [&](const plan& tried) { return programs.get(source, tried)->facts(); });
}

}  // namespace detail

namespace {

handle<cl_context> make_context(cl_device_id device) {
  detail::refuse_fork();
  return handle<cl_context>(
      detail::create("clCreateContext", clCreateContext, nullptr, 1, &device, nullptr, nullptr));
}

handle<cl_command_queue> make_queue(cl_context context, cl_device_id device) {
  detail::refuse_fork();
  return handle<cl_command_queue>(
      detail::create("clCreateCommandQueue", clCreateCommandQueue, context, device, 0));
}

std::shared_ptr<detail::engine_state> make_state(cl_command_queue queue, const variant& forced) {
  detail::refuse_fork();
  return {new detail::engine_state(handle<cl_command_queue>::share(queue), forced),
          [](const detail::engine_state* state) {
            if (!detail::is_forked()) delete state;
          }};
}

}  // namespace

engine::engine(cl_device_id device, const variant& forced)
    : engine(make_context(device), device, forced) {}

engine::engine(cl_context context, cl_device_id device, const variant& forced)
    : engine(make_queue(context, device).get(), forced) {}

engine::engine(cl_command_queue queue, const variant& forced) : state_(make_state(queue, forced)) {}

cl_context engine::context() const noexcept { return state_->context; }
cl_device_id engine::device() const noexcept { return state_->device; }
cl_command_queue engine::queue() const noexcept { return state_->queue; }

variant engine::variant_for(const type& item, std::uint64_t size) const {
  detail::refuse_fork();
  // Any predicate that looks at the item would have to know its type.
  const filter keep("i & 1");
  const span items(nullptr, item);
  auto pass = detail::select_pass::by_filter(keep, &items);
  pass.copy(items, items);
  try {
    return state_->settle(recipe_of(pass), size);
  } catch (const build_error&) {  // No expression can see this type, but flags can still filter it.
    return state_->variants.plan_for({"select", size, item.size(), item.size(), item.size()});
  }
}

variant_choice engine::variant_for(const std::string& algorithm, size_t item_bytes,
                                   std::uint64_t size) const {
  detail::refuse_fork();
  const detail::plan chosen = detail::task{algorithm, item_bytes}.settled(*state_, size);
  return {chosen, chosen.source, detail::length_name(size)};
}

std::vector<std::string> algorithm_names() {
  std::vector<std::string> names;
  for (const detail::algorithm* each : detail::algorithms()) names.emplace_back(each->name);
  return names;
}

device_description engine::description() const { return public_description(state_->described); }

const variant& engine::forced() const noexcept { return state_->variants.forced(); }

std::vector<variant> engine::variants() const {
  detail::refuse_fork();
  return state_->variants.passing();
}

engine_statistics engine::statistics() const {
  return {state_->programs.built(), state_->scratches.allocations(), state_->scratches.bytes()};
}

buffer engine::allocate(std::uint64_t bytes, const void* contents) const {
  detail::refuse_fork();
  if (bytes == 0) return {};
  return state_->transfers->allocate(state_->described, CL_MEM_READ_WRITE, bytes, contents);
}

// Where a copy is staged, its first byte also goes by the queue. That waits for just the commands
// that the whole copy would, whether the queue is in order or not.

void engine::write(const span& target, const void* contents) const {
  detail::refuse_fork();
  detail::require_stored(target, "what is written");
  if (target.size() == 0) return;
  const bool staged = state_->transfers->suits(state_->described, target.size_bytes());
  // A blocking write may return once it has taken a copy, before the buffer has the bytes.
  cl_event written = nullptr;
  detail::check(
      clEnqueueWriteBuffer(queue(), target.memory(), CL_TRUE, target.byte_offset(),
                           staged ? 1 : target.size_bytes(), contents, 0, nullptr, &written),
      "clEnqueueWriteBuffer");
  const handle<cl_event> owner(written);
  detail::check(clWaitForEvents(1, &written), "clWaitForEvents");
  if (staged)
    state_->transfers->write(target.memory(), target.byte_offset(), target.size_bytes(), contents);
}

void engine::read(const span& source, void* contents) const {
  detail::refuse_fork();
  detail::require_stored(source, "what is read back");
  if (source.size() == 0) return;
  const bool staged = state_->transfers->suits(state_->described, source.size_bytes());
  detail::check(
      clEnqueueReadBuffer(queue(), source.memory(), CL_TRUE, source.byte_offset(),
                          staged ? 1 : source.size_bytes(), contents, 0, nullptr, nullptr),
      "clEnqueueReadBuffer");
  if (staged)
    state_->transfers->read(source.memory(), source.byte_offset(), source.size_bytes(), contents);
}

}  // namespace lanepack
