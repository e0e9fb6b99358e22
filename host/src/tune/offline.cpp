#include "lanepack/offline.hpp"

#include "call/engine_state.hpp"
#include "device/architecture.hpp"
#include "tune/task.hpp"
#include "variant/chooser.hpp"
#include "variant/public_description.hpp"

namespace lanepack {
namespace {

detail::description description_of(const offline_gpu& gpu) {
  return detail::describe_offline(gpu.name, gpu.major_version, gpu.minor_version);
}

/// With no device to try, what the driver claims is taken to work.
detail::chooser chooser_for(const detail::description& device, const variant& forced) {
  return {device, forced, [](const detail::target&) { return detail::probe_result{true}; }, {}};
}

/// The variant at each width of the hardware, or at the one that is forced.
std::vector<detail::plan> plans_for(const detail::description& device, variant forced,
                                    const detail::workload& work) {
  std::set<size_t> widths = device.pinnable_widths;
  if (forced.width != 0) widths = {forced.width};
  std::vector<detail::plan> plans;
  for (const size_t width : widths) {
    forced.width = width;
    plans.push_back(chooser_for(device, forced).plan_for(work));
  }
  return plans;
}

}  // namespace

device_description describe_device(const offline_gpu& gpu) {
  return public_description(description_of(gpu));
}

std::vector<offline_program> offline_programs(const offline_gpu& gpu, const tuning_task& task,
                                              const variant& forced) {
  const detail::description device = description_of(gpu);
  const detail::task timed{task.algorithm, task.item_bytes};
  const detail::workload work = timed.work(detail::short_below);
  const unsigned usual = chooser_for(device, {}).plan_for(work).width;
  std::vector<offline_program> programs;
  for (const detail::plan& shape : plans_for(device, forced, work)) {
    const detail::program_text text = timed.text(device, shape);
    programs.push_back({shape, shape.width == usual && forced.backend.empty(), text.source,
                        text.options, detail::find_algorithm(task.algorithm).kernel});
  }
  return programs;
}

std::vector<subgroup_target> offline_targets(const offline_gpu& gpu, const variant& forced) {
  const detail::description device = description_of(gpu);
  std::vector<subgroup_target> targets;
  for (const detail::plan& each : plans_for(device, forced, {"select"}))
    targets.push_back(
        {each.backend, each.width, author_options(device, {each.backend, each.width})});
  return targets;
}

void run_sample(const engine& owner, const tuning_task& task, const variant& shape,
                const std::string& options) {
  const std::uint64_t items = tuning_lengths(owner, task).front();
  const engine on(owner.queue(), shape);
  on.detail_state().programs.extra_options = " " + options;
  detail::sample(owner, {task.algorithm, task.item_bytes}, items).check(on, items);
}

}  // namespace lanepack
