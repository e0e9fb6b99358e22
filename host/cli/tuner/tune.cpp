#include "tuner/tune.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "call/engine_state.hpp"
#include "common/posing.hpp"
#include "device/architecture.hpp"
#include "system/self.hpp"
#include "tune/rounds.hpp"
#include "tuner/report.hpp"
#include "variant/tuning_file.hpp"

namespace lanepack::cli {
namespace {

constexpr std::uint64_t short_items = 1 << 19;

/// By default a long length, which outgrows the caches and hides the cost of a launch, and a short.
std::vector<std::uint64_t> lengths_for(const detail::description& device,
                                       const tune_options& options) {
  const unsigned arrays = detail::task{options.algorithm}.arrays();
  const std::uint64_t room = std::min(device.max_allocation, device.global_bytes / (arrays + 1));
  if (options.items > room / options.item_bytes)
    throw error("--items: this device has room for " + std::to_string(room / options.item_bytes));
  const std::uint64_t bytes =
      device.kind == "cpu"
          ? 128 << 20
          : std::clamp<std::uint64_t>(device.global_bytes / 64, 64 << 20, 512 << 20);
  const std::uint64_t items =
      options.items != 0 ? options.items : std::min(bytes, room) / options.item_bytes;
  if (items < detail::short_below) return {items};
  return {items, short_items};
}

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
  // The worker probes each when its turn comes, so that probes count against the budget.
  for (const detail::target& each : current.candidates()) {
    if (agrees(each, {current.forced().backend, current.forced().width}))
      space.seeds.push_back({each.backend, each.width});
  }
  space.fit = [&device = state.described, work = timed.work(lengths[0])](const variant& shape) {
    return variant(make_plan(device, shape, {}, work));
  };
  return space;
}

std::vector<detail::tuning_entry> entries_of(const detail::description& device,
                                             const detail::task& timed,
                                             const detail::search_result& found) {
  const detail::lineage made = lineage_of(device);
  std::vector<detail::tuning_entry> entries;
  if (!found.undecided.empty()) return entries;
  entries.reserve(found.rankings.size());
  for (const auto& ranking : found.rankings) {
    entries.push_back({device.name,
                       device.driver,
                       made.architecture,
                       made.vendor,
                       timed.algorithm,
                       timed.item_bytes,
                       detail::length_name(ranking.items),
                       ranking.chosen.shape,
                       "measured",
                       {},
                       ranking.items,
                       std::round(ranking.chosen.seconds * 1e7) / 1e4});
  }
  return entries;
}

}  // namespace

void tune(const target_options& target, const tune_options& options) {
  if (!std::isfinite(options.budget)) throw error("--budget is a number of seconds");
  reserve_standard_descriptors();
  const double start = detail::now();
  const detail::tuning_file file;
  try {
    if (!options.dry_run) file.prepare_to_save();
  } catch (const error& failure) {
    throw error(std::string(failure.what()) +
                ". Mend or move it, or pass --dry-run to save nothing.");
  }
  const engine owner = target.make_engine();
  const detail::description& device = owner.detail_state().described;
  require_own_times(device);
  const detail::task timed{options.algorithm, options.item_bytes};
  const std::vector<std::uint64_t> lengths = lengths_for(device, options);

  worker_bed bed({target.device, timed, lengths}, start);
  const detail::search_result found =
      search(bed, space_of(owner.detail_state(), timed, lengths), options.budget,
             [&](const auto& candidate) {
               std::fprintf(stderr, "%3.0f/%.0f s  %-46s ", bed.elapsed(), options.budget,
                            full_name(candidate.shape).c_str());
               if (candidate.failure.empty()) {
                 std::fprintf(stderr, "%9.4f ms\n", candidate.seconds[0] * 1e3);
               } else {
                 std::fprintf(stderr, "out: %s\n", candidate.failure.c_str());
               }
             });

  auto report = to_report(device, timed, found, bed);
  const std::vector<detail::tuning_entry> entries = entries_of(device, timed, found);
  report["entries"] =
      nlohmann::ordered_json::parse(merge_tuning(detail::empty_tuning(), entries))["entries"];
  if (!found.undecided.empty()) report["undecided"] = found.undecided;
  report["seconds"] = bed.elapsed();
  if (!options.dry_run && !entries.empty()) report["tuning_file"] = file.path().u8string();
  options.as_json ? print_json(report) : print_bars(report);
  if (options.dry_run) return;
  std::fflush(stdout);
  if (entries.empty())
    throw error("nothing is saved, since " + found.undecided + "; give a larger --budget");
  file.save(entries);
  std::fprintf(stderr, "Saved in %s\n", file.path().u8string().c_str());
  const variant& forced = owner.detail_state().variants.forced();
  if (!forced.backend.empty() || forced.width != 0) {
    std::fputs(
        "Only the forced back end or width was searched, yet every program now gets this choice. "
        "To undo that, tune again with nothing forced.\n",
        stderr);
  }
}

}  // namespace lanepack::cli
