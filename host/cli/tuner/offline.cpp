#include <algorithm>
#include <iomanip>
#include <sstream>

#include "base/files.hpp"
#include "run/run.hpp"
#include "tuner/ocloc.hpp"
#include "tuner/report.hpp"
#include "tuner/simulated.hpp"
#include "tuner/tune.hpp"

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr std::uint64_t largest_source = 16 << 20;
constexpr const char* modelled_measure = "modelled_nanoseconds_per_item";

/// `items` are those that its instructions serve.
json row_of(json row, const listing& kernel, double items) {
  row.update({{"kernel", kernel.kernel},
              {"simd", kernel.width},
              {"instructions", kernel.instructions},
              {"instructions_per_item", static_cast<double>(kernel.instructions) / items},
              {"spill_bytes", kernel.spill_bytes},
              {"private_bytes", kernel.private_bytes}});
  if (kernel.cycles != 0) {
    row.update({{"cycles", kernel.cycles},
                {"cycles_per_item", static_cast<double>(kernel.cycles) / items}});
  }
  return row;
}

const char* static_measure(const json& rows) {
  const bool by_cycles = std::all_of(rows.begin(), rows.end(), [](const json& row) {
    return row.contains("cycles") || row.contains("failure");
  });
  return by_cycles ? "cycles_per_item" : "instructions_per_item";
}

/// Numbers each kernel's rows from 1, the cheapest. Those that spill come last.
void rank(json& rows, const std::string& measure) {
  const auto cost = [&](const json& row) {
    return std::tuple(row["spill_bytes"] != 0, row[measure].get<double>(),
                      row["instructions_per_item"].get<double>());
  };
  for (json& row : rows) {
    if (row.contains("failure")) continue;
    row["rank"] = 1 + std::count_if(rows.begin(), rows.end(), [&](const json& other) {
                    return other.value("kernel", "") == row["kernel"] && cost(other) < cost(row);
                  });
  }
}

struct offline_candidate {
  offline_program program;
  std::string options;  // Besides the program's own.
  json row;
};

std::vector<offline_candidate> candidates_for(const offline_target& gpu, const variant& forced,
                                              const tune_options& options) {
  const bool selects = options.task.algorithm == "select";
  std::vector<offline_candidate> all;
  for (const offline_program& each : offline_programs(gpu.described, options.task, forced)) {
    for (const bool by_scan : {false, true}) {
      if (by_scan && !selects) continue;
      json row = to_report(each.shape);
      if (selects) row["ranking"] = by_scan ? "scan" : "ballot";
      row["default"] = !by_scan && each.is_default;
      row["items"] = each.shape.width * each.shape.rows * each.shape.run;
      all.push_back({each, (by_scan ? "-DLPK_RANK_BY_SCAN " : "") + options.build_options, row});
    }
  }
  return all;
}

/// Throws if a variant does not build.
json count_variants(const offline_target& gpu, const variant& forced, const tune_options& options) {
  const std::vector<offline_candidate> candidates = candidates_for(gpu, forced, options);
  std::vector<program_source> programs;
  programs.reserve(candidates.size());
  for (const offline_candidate& each : candidates)
    programs.push_back({each.program.source, each.program.options + " " + each.options});
  const std::vector<compilation> built = compile_offline(gpu, programs);
  json rows = json::array();
  for (size_t k = 0; k < built.size(); ++k) {
    const json& row = candidates[k].row;
    if (!built[k].failure.empty()) throw error(row.value("variant", "") + ": " + built[k].failure);
    for (const listing& kernel : built[k].kernels) {
      if (kernel.kernel == candidates[k].program.kernel)
        rows.push_back(row_of(row, kernel, row["items"]));
    }
  }
  return rows;
}

/// Counts and times are of all the call's launches. The rest is of its longest.
json executed_row(const offline_candidate& candidate, const nlohmann::json& launches,
                  std::uint64_t items) {
  listing all{candidate.program.kernel};
  double nanoseconds = 0;
  double dram = 0;
  const nlohmann::json* longest = &launches.at(0);
  for (const nlohmann::json& each : launches) {
    all.instructions += each["instructions"].get<std::uint64_t>();
    all.spill_bytes = std::max<std::uint64_t>(all.spill_bytes, each["spill_bytes"]);
    all.private_bytes = std::max<std::uint64_t>(all.private_bytes, each["private_bytes"]);
    const nlohmann::json& modelled = each["modelled"];
    nanoseconds += modelled["nanoseconds"].get<double>();
    dram += modelled["dram_nanoseconds"].get<double>();
    if (modelled["nanoseconds"] > (*longest)["modelled"]["nanoseconds"]) longest = &each;
  }
  all.width = (*longest)["width"];
  json row = row_of(candidate.row, all, static_cast<double>(items));
  row.update({{modelled_measure, nanoseconds / static_cast<double>(items)},
              {"modelled_dram_share", dram / nanoseconds},
              {"modelled_bound", (*longest)["modelled"].value("bound", "")}});
  return row;
}

/// Throws if a variant does not build, or its output is wrong.
json execute_variants(const offline_target& gpu, const variant& forced,
                      const tune_options& options) {
  // Enough to fill the GPU several times over. Xe-HPG's has 512 execution units.
  tuning_task task = options.task;
  if (task.items == 0) task.items = options.offline == "dg2" ? 1 << 22 : 1 << 20;
  const std::vector<offline_candidate> candidates = candidates_for(gpu, forced, options);
  std::vector<sample_job> jobs;
  jobs.reserve(candidates.size());
  for (const offline_candidate& each : candidates)
    jobs.push_back({task, each.program.shape, each.options});
  const std::vector<nlohmann::json> launches = simulate_samples(options.offline, jobs);
  json rows = json::array();
  for (size_t k = 0; k < launches.size(); ++k)
    rows.push_back(executed_row(candidates[k], launches[k], task.items));
  return {{"executed", true},
          {"sample_items", task.items},
          {"modelled_gpu", launches.at(0).at(0)["modelled"].value("gpu", "")},
          {"ranked_by", modelled_measure},
          {"variants", rows}};
}

std::string read_source(const std::string& path) try {
  std::optional<std::string> text =
      detail::read_file(std::filesystem::u8path(path), largest_source);
  if (!text) throw error("does not exist");
  if (text->find('\0') != std::string::npos) throw error("is not text in UTF-8");
  if (text->rfind("\xef\xbb\xbf", 0) == 0) text->erase(0, 3);
  std::string name = path;
  std::replace(name.begin(), name.end(), '\n', ' ');
  std::ostringstream source;
  source << "#line 1 " << std::quoted(name) << '\n' << *text;
  return source.str();
} catch (const error& failure) {
  throw error(path + " " + failure.what());
}

/// Throws if no width builds. A work-item counts as one item.
json count_source(const offline_target& gpu, const variant& forced, const tune_options& options) {
  const std::string source = read_source(options.source);
  const std::vector<subgroup_target> targets = offline_targets(gpu.described, forced);
  std::vector<program_source> programs;
  programs.reserve(targets.size());
  for (const subgroup_target& each : targets)
    programs.push_back({source, each.options + " " + options.build_options});
  const std::vector<compilation> built = compile_offline(
      gpu, programs,
      std::filesystem::absolute(std::filesystem::u8path(options.source)).parent_path());
  if (std::all_of(built.begin(), built.end(),
                  [](const auto& each) { return each.kernels.empty(); }))
    throw error(options.source + ": " + built[0].failure);

  json rows = json::array();
  for (size_t k = 0; k < built.size(); ++k) {
    const json target{{"variant", to_string(variant{targets[k].backend, targets[k].width})},
                      {"backend", targets[k].backend},
                      {"width", targets[k].width}};
    if (built[k].kernels.empty()) rows.emplace_back(target)["failure"] = built[k].failure;
    for (const listing& kernel : built[k].kernels)
      rows.push_back(row_of(target, kernel, kernel.width));
  }
  return rows;
}

json compile_only(const offline_target& gpu, const variant& forced, const tune_options& options,
                  const std::string& reason) {
  const json rows = (options.source.empty() ? count_variants : count_source)(with_estimates(gpu),
                                                                             forced, options);
  return {{"executed", false},
          {"why_not_executed", reason},
          {"ranked_by", static_measure(rows)},
          {"variants", rows}};
}

}  // namespace

void tune_offline(const variant& forced, const tune_options& options) {
  const offline_target gpu = find_offline_target(options.offline);
  const std::string obstacle =
      options.source.empty()
          ? runner::why_not_simulated(options.offline)
          : "a kernel of your own needs its arguments; see `lanepack run --simulate --profile`";
  json report{{"target", options.offline},
              {"architecture", describe_device(gpu.described).architecture}};
  report.update(obstacle.empty() ? execute_variants(gpu, forced, options)
                                 : compile_only(gpu, forced, options, obstacle));
  rank(report["variants"], report["ranked_by"]);
  options.as_json ? print_json(report) : print_offline_table(report);
  for (const json& row : report["variants"]) {
    if (row.value("default", false) && row["spill_bytes"] != 0)
      throw error("the default variant spills");
  }
}

}  // namespace lanepack::cli
