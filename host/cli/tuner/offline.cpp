#include <algorithm>
#include <cstdio>
#include <iomanip>
#include <sstream>

#include "base/files.hpp"
#include "tuner/ocloc.hpp"
#include "tuner/report.hpp"
#include "tuner/tune.hpp"

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr std::uint64_t largest_source = 16 << 20;

/// `items` are those that one subgroup serves.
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

/// Numbers each kernel's rows from 1, the cheapest. Those that spill come last. Returns the
/// measure.
const char* rank(json& rows) {
  const bool by_cycles = std::all_of(rows.begin(), rows.end(), [](const json& row) {
    return row.contains("cycles") || row.contains("failure");
  });
  const char* measure = by_cycles ? "cycles_per_item" : "instructions_per_item";
  const auto cost = [&](const json& row) {
    return std::pair(row["spill_bytes"] != 0, row[measure].get<double>());
  };
  for (json& row : rows) {
    if (row.contains("failure")) continue;
    row["rank"] = 1 + std::count_if(rows.begin(), rows.end(), [&](const json& other) {
                    return other.value("kernel", "") == row["kernel"] && cost(other) < cost(row);
                  });
  }
  return measure;
}

/// Throws if a variant does not build.
json count_variants(const offline_target& gpu, const variant& forced, const tune_options& options) {
  const bool selects = options.task.algorithm == "select";
  const std::vector<offline_program> each_width =
      offline_programs(gpu.described, options.task, forced);
  std::vector<program_source> programs;
  json rows = json::array();
  for (const offline_program& each : each_width) {
    const variant& shape = each.shape;
    for (const char* ranking : {"ballot", "scan"}) {
      const bool by_scan = ranking == std::string("scan");
      if (by_scan && !selects) continue;
      programs.push_back({each.source, each.options + (by_scan ? " -DLPK_RANK_BY_SCAN " : " ") +
                                           options.build_options});
      json& row = rows.emplace_back(to_report(shape));
      if (selects) row["ranking"] = ranking;
      row["default"] = !by_scan && each.is_default;
      row["items"] = shape.width * shape.rows * shape.run;
    }
  }
  const std::vector<compilation> built = compile_offline(gpu, programs);
  for (size_t k = 0; k < built.size(); ++k) {
    if (!built[k].failure.empty())
      throw error(rows[k].value("variant", "") + ": " + built[k].failure);
    for (const listing& kernel : built[k].kernels) {
      if (kernel.kernel == each_width[0].kernel)
        rows[k] = row_of(rows[k], kernel, rows[k]["items"]);
    }
  }
  return rows;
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

void print_table(const json& report) {
  std::printf("%s (%s), compiled and not run. These are counts, not timings.\n\n",
              report.value("target", "").c_str(), report.value("architecture", "").c_str());
  const bool has_cycles = report["ranked_by"] == "cycles_per_item";
  std::printf("%-44s %-20s %5s %13s %9s %12s %12s %8s %5s\n", "variant", "kernel", "width",
              "instructions", "per item", "cycles/item", "spill bytes", "private", "rank");
  for (const json& row : report["variants"]) {
    std::printf("%-44s ", row.value("variant", "").c_str());
    if (row.contains("failure")) {
      std::printf("%s\n", row.value("failure", "").c_str());
      continue;
    }
    const std::string kernel = row.value("kernel", "") +
                               (row.contains("ranking") ? " by " + row.value("ranking", "") : "");
    std::printf("%-20s %5d %13d %9.2f ", kernel.c_str(), row.value("simd", 0),
                row.value("instructions", 0), row.value("instructions_per_item", 0.0));
    has_cycles ? std::printf("%12.2f", row.value("cycles_per_item", 0.0))
               : std::printf("%12s", "-");
    std::printf(" %12d %8d %5d%s\n", row.value("spill_bytes", 0), row.value("private_bytes", 0),
                row.value("rank", 0), row.value("default", false) ? "  default" : "");
  }
}

}  // namespace

void tune_offline(const variant& forced, const tune_options& options) {
  const offline_target gpu = find_offline_target(options.offline);
  json rows = (options.source.empty() ? count_variants : count_source)(gpu, forced, options);
  const char* measure = rank(rows);
  const json report{{"target", options.offline},
                    {"architecture", describe_device(gpu.described).architecture},
                    {"ranked_by", measure},
                    {"variants", rows}};
  options.as_json ? print_json(report) : print_table(report);
  for (const json& row : report["variants"]) {
    if (row.value("default", false) && row["spill_bytes"] != 0)
      throw error("the default variant spills");
  }
}

}  // namespace lanepack::cli
