#include "variant/chooser.hpp"

#include <algorithm>

#include "device/architecture.hpp"

namespace lanepack::detail {
namespace {

/// Builds spent on spills. A predicate that spills by itself would otherwise cost many.
constexpr unsigned spill_retries = 3;

bool applies(const tuning_entry& entry, const workload& work) {
  return (entry.algorithm.empty() || entry.algorithm == work.algorithm) &&
         (entry.item_bytes == 0 || entry.item_bytes == work.widest_item) &&
         (entry.length.empty() || entry.length == length_name(work.size));
}

target target_of(const variant& chosen) { return {chosen.backend, chosen.width}; }

}  // namespace

chooser::chooser(const description& described, variant forced, prober probe,
                 const std::vector<tuning_entry>& tuned, const std::vector<tuning_entry>& table)
    : described_(described), forced_(std::move(forced)), probe_(std::move(probe)) {
  for (const tuning_entry& entry : tuned) {
    if (entry.device == described.name && entry.driver == described.driver)
      offers_.push_back(
          {entry, "tuning file", "your tuning file has it for this device and driver"});
  }
  const auto take = [&](std::string tuning_entry::*field, const std::string& ours,
                        const std::string& kinship) {
    for (const tuning_entry& entry : table) {
      if (ours.empty() || entry.*field != ours) continue;
      offers_.push_back({entry, "table",
                         entry.origin == "measured"
                             ? "the built-in table has it, measured on " + entry.device + kinship
                             : "the built-in table has it for " + ours +
                                   ", reasoned and not measured: " + entry.why});
    }
  };
  const lineage made = lineage_of(described);
  take(&tuning_entry::device, described.name, "");
  take(&tuning_entry::architecture, made.architecture, ", of the same architecture");
  take(&tuning_entry::vendor, made.vendor, ", of the same vendor");
}

std::vector<target> chooser::candidates() const {
  std::vector<target> all = candidate_targets(described_);
  if (described_.kind == "cpu")
    all.insert(all.begin(), {{"vector", 32}, {"vector", 16}, {"vector", 8}});
  return all;
}

probe_result chooser::probed(const target& candidate) const {
  // Vectors are OpenCL C 1.2, which no driver needs to be asked about.
  return candidate.backend == "vector" ? probe_result{true, {}, true} : probe_(candidate);
}

std::vector<variant> chooser::passing() const {
  std::vector<variant> passed;
  for (const target& candidate : candidates()) {
    if (probed(candidate).passed) passed.push_back({candidate.backend, candidate.width});
  }
  return passed;
}

std::optional<target> chooser::first_passing(const variant& wanted) const {
  for (const target& candidate : candidates()) {
    if (agrees(candidate, target_of(forced_)) && agrees(candidate, target_of(wanted)) &&
        probed(candidate).passed)
      return candidate;
  }
  return std::nullopt;
}

void chooser::check_forced() const {
  if (first_passing({})) return;
  std::string message = described_.name + " cannot run " +
                        (forced_.backend.empty() ? "any back end" : "'" + forced_.backend + "'");
  if (forced_.width != 0) message += " at width " + std::to_string(forced_.width);
  const std::string runnable =
      list_passing(candidates(), [&](const target& other) { return probed(other).passed; });
  if (!runnable.empty()) message += "; it can run" + runnable;
  for (const target& candidate : candidates()) {
    if (agrees(candidate, target_of(forced_)))
      message += "\n  " + to_string(candidate) + " failed the probe: " + probed(candidate).reason;
  }
  throw error(message);
}

const plan& chooser::plan_for(workload work) {
  const std::lock_guard lock(mutex_);
  const auto find = [&]() -> const plan& {
    const auto known = plans_.find(work.key());
    return known != plans_.end() ? known->second : plans_[work.key()] = choose(work);
  };
  const plan& found = find();
  // An array is also short if the tiles for long ones would leave compute units idle.
  if (work.size < short_below || work.size >= 2 * found.tile() * described_.compute_units)
    return found;
  work.size = 0;
  return find();
}

plan chooser::choose(const workload& work) const {
  if (const std::string lack = why_no_algorithm_builds(described_); !lack.empty())
    throw error(described_.name + " cannot run lanepack's algorithms: " + lack);
  const auto credited = [&](plan chosen, const char* source, const std::string& reason) {
    const bool is_forced = !forced_.backend.empty() || forced_.width != 0;
    chosen.source = is_forced ? "forced" : source;
    chosen.reason = is_forced ? "forced" : reason + chosen.reason;
    return chosen;
  };
  for (const auto& [entry, source, reason] : offers_) {
    const std::optional<target> found =
        applies(entry, work) ? first_passing(entry.best) : std::nullopt;
    // An entry that names no back end is advice on hardware, not a reason to emulate.
    if (!found || (entry.best.backend.empty() && found->backend == "emulated")) continue;
    variant wanted = entry.best;
    wanted.backend = found->backend;
    wanted.width = found->width;
    try {
      plan chosen = make_plan(described_, wanted, forced_, work);
      chosen.reason = wanted.rows != 0 ? "" : "; the rest is by rule: " + chosen.reason;
      return credited(chosen, source, reason);
    } catch (const error&) {  // It does not fit this device, so the next source has its turn.
    }
  }
  check_forced();
  const target best = *first_passing({});
  return credited(make_plan(described_, {best.backend, best.width}, forced_, work), "rule",
                  best.backend == "vector"
                      ? "by rule: "
                      : "by rule: the most direct back end that passed the probe; ");
}

plan chooser::refit(const plan& failed, variant shape, const workload& work,
                    const char* reason) const {
  // `make_plan` reads rows as being for items of `widest_item` bytes.
  shape.rows = static_cast<unsigned>(shape.rows * work.loaded_bytes / work.widest_item);
  plan made = make_plan(described_, shape, forced_, work);
  made.source = failed.source;
  made.reason = to_string(failed) + " " + reason;
  return made;
}

std::optional<plan> chooser::with_fewer_registers(const plan& spilling,
                                                  const workload& work) const {
  if (forced_.rows != 0) return std::nullopt;
  variant smaller = spilling;
  if (smaller.rows > 1) {
    smaller.rows /= 2;
  } else if (first_passing({smaller.backend, smaller.width / 2})) {
    smaller.width /= 2;
  } else {
    return std::nullopt;
  }
  return refit(spilling, smaller, work, "spilled registers");
}

plan chooser::settle(const workload& work, const std::function<kernel_facts(const plan&)>& build) {
  plan tried = plan_for(work);
  std::optional<std::pair<std::uint64_t, plan>> least_spilling;
  for (unsigned retries = 0;;) {
    const kernel_facts facts = build(tried);
    if (!facts.has_its_width) {
      if (!forced_.backend.empty())
        throw error("the compiler gave a kernel another width than that of " + to_string(tried));
      tried = refit(tried, {"emulated", tried.width}, work, "lost its width in the compiler");
    } else if (facts.max_work_group < tried.work_group) {
      variant smaller = tried;
      smaller.work_group /= 2;
      const plan next = refit(tried, smaller, work, "had too large a work-group");
      if (next.work_group >= tried.work_group || smaller.work_group == 0) {
        throw error("cannot run " + to_string(tried) + " on " + described_.name +
                    ": its kernel runs with at most " + std::to_string(facts.max_work_group) +
                    " work-items");
      }
      tried = next;
    } else if (facts.spill_bytes == 0) {
      return tried;
    } else {
      if (!least_spilling || facts.spill_bytes < least_spilling->first)
        least_spilling = {facts.spill_bytes, tried};
      const auto next =
          ++retries <= spill_retries ? with_fewer_registers(tried, work) : std::nullopt;
      if (!next) return least_spilling->second;
      tried = *next;
    }
  }
}

}  // namespace lanepack::detail
