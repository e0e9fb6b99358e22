#include "lanepack/tuner.hpp"

#include <algorithm>
#include <cmath>

#include "call/engine_state.hpp"
#include "memory/fork.hpp"
#include "tune/search.hpp"
#include "tune/task.hpp"

namespace lanepack {
namespace {

constexpr std::uint64_t short_items = 1 << 19;

detail::search_space space_of(detail::engine_state& state, const detail::task& timed,
                              const std::vector<std::uint64_t>& lengths) {
  detail::chooser& current = state.variants;
  detail::chooser untuned(state.described, current.forced(),
                          [&](const detail::target& each) { return current.probed(each); }, {});
  detail::search_space space;
  for (const std::uint64_t items : lengths) {
    const detail::workload work = timed.work(items);
    space.lengths.push_back({items, untuned.plan_for(work), current.plan_for(work)});
    space.seeds.push_back(space.lengths.back().current);
  }
  // The bed probes each when its turn comes, so that probes count against the budget.
  for (const detail::target& each : current.candidates()) {
    if (agrees(each, {current.forced().backend, current.forced().width}))
      space.seeds.push_back({each.backend, each.width});
  }
  space.fit = [&device = state.described, work = timed.work(lengths[0])](const variant& shape) {
    return variant(make_plan(device, shape, {}, work));
  };
  return space;
}

}  // namespace

std::vector<std::uint64_t> tuning_lengths(const engine& owner, const tuning_task& task) {
  const detail::description& device = owner.detail_state().described;
  const detail::task timed{task.algorithm, task.item_bytes};
  timed.work(0);  // Throws if there is no such task.
  const std::uint64_t room =
      std::min(device.max_allocation, device.global_bytes / (timed.arrays() + 1));
  if (task.items > room / task.item_bytes)
    throw error("items: this device has room for " + std::to_string(room / task.item_bytes));
  // Enough to outgrow the caches, and to hide the cost of a launch.
  const std::uint64_t bytes =
      device.kind == "cpu"
          ? 128 << 20
          : std::clamp<std::uint64_t>(device.global_bytes / 64, 64 << 20, 512 << 20);
  const std::uint64_t items =
      task.items != 0 ? task.items : std::min(bytes, room) / task.item_bytes;
  if (items < detail::short_below) return {items};
  return {items, short_items};
}

tuning_result tune_algorithm(const engine& owner, const tuning_task& task,
                             const tuning_options& options) {
  detail::refuse_fork();
  if (!std::isfinite(options.budget) || options.budget <= 0)
    throw error("the budget is a number of seconds above 0");
  const device_description device = owner.description();
  device.require_own_times();
  const auto own = options.bed == nullptr ? make_test_bed(owner, task) : nullptr;
  test_bed& bed = own ? *own : *options.bed;
  tuning_result found = search(bed,
                               space_of(owner.detail_state(), {task.algorithm, task.item_bytes},
                                        tuning_lengths(owner, task)),
                               options.budget, [&](const auto& candidate) {
                                 if (options.screened) options.screened(candidate);
                               });
  found.device = device;
  found.task = task;
  for (tuning_result::ranking& each : found.rankings) {
    each.bytes = bed.bytes_moved(each.items);
    each.length = detail::length_name(each.items);
  }
  return found;
}

}  // namespace lanepack
