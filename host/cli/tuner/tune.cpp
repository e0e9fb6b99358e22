#include "tuner/tune.hpp"

#include <cmath>
#include <cstdio>

#include "system/self.hpp"
#include "tuner/report.hpp"
#include "tuner/worker.hpp"

namespace lanepack::cli {
namespace {

/// With its size settled, so that every worker makes the same sample.
tuning_task sized(const engine& owner, tuning_task task) try {
  task.items = tuning_lengths(owner, task).front();
  return task;
} catch (const error& failure) {
  throw error("--" + std::string(failure.what()));  // It names the field, and so the option.
}

}  // namespace

void tune(const target_options& target, const tune_options& options) {
  if (!std::isfinite(options.budget)) throw error("--budget is a number of seconds");
  reserve_standard_descriptors();
  const moment start = moment::clock::now();
  try {
    if (!options.dry_run) prepare_tuning_file();
  } catch (const error& failure) {
    throw error(std::string(failure.what()) +
                ". Mend or move it, or pass --dry-run to save nothing.");
  }
  const engine owner = target.make_engine();
  owner.description().require_own_times();
  const tuning_task task = sized(owner, options.task);

  worker_bed bed({target.device, task}, start);
  const auto print_screened = [&](const tuning_result::candidate& candidate) {
    std::fprintf(stderr, "%3.0f/%.0f s  %-46s ", bed.elapsed(), options.budget,
                 full_name(candidate.shape).c_str());
    if (candidate.failure.empty()) {
      std::fprintf(stderr, "%9.4f ms\n", candidate.seconds[0] * 1e3);
    } else {
      std::fprintf(stderr, "out: %s\n", candidate.failure.c_str());
    }
  };
  const tuning_result found = tune_algorithm(owner, task, {options.budget, print_screened, &bed});

  auto report = to_report(found);
  report["entries"] = nlohmann::ordered_json::parse(tuning_text(found))["entries"];
  if (!found.undecided.empty()) report["undecided"] = found.undecided;
  report["seconds"] = bed.elapsed();
  if (!options.dry_run && found.undecided.empty()) report["tuning_file"] = tuning_file_path();
  options.as_json ? print_json(report) : print_bars(report);
  if (options.dry_run) return;
  std::fflush(stdout);
  if (!found.undecided.empty())
    throw error("nothing is saved, since " + found.undecided + "; give a larger --budget");
  save_tuning(found);
  std::fprintf(stderr, "Saved in %s\n", tuning_file_path().c_str());
  const variant& forced = owner.forced();
  if (!forced.backend.empty() || forced.width != 0) {
    std::fputs(
        "Only the forced back end or width was searched, yet every program now gets this choice. "
        "To undo that, tune again with nothing forced.\n",
        stderr);
  }
}

}  // namespace lanepack::cli
