#include <algorithm>
#include <cstdio>
#include <iomanip>
#include <sstream>

#include "base/files.hpp"
#include "device/architecture.hpp"
#include "tuner/ocloc.hpp"
#include "tuner/report.hpp"
#include "tuner/tune.hpp"
#include "variant/chooser.hpp"

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr std::uint64_t largest_source = 16 << 20;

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
  const detail::description& device = gpu.described;
  const detail::task timed{options.algorithm, options.item_bytes};
  const detail::workload work = timed.work(detail::short_below);
  const unsigned usual = chooser_for(device, {}).plan_for(work).width;
  std::vector<detail::program_text> programs;
  json rows = json::array();
  for (const detail::plan& shape : plans_for(device, forced, work)) {
    for (const char* ranking : {"ballot", "scan"}) {
      const bool by_scan = ranking == std::string("scan");
      if (by_scan && timed.algorithm != "select") continue;
      programs.push_back(timed.text(device, shape));
      programs.back().options += (by_scan ? " -DLPK_RANK_BY_SCAN " : " ") + options.build_options;
      json& row = rows.emplace_back(to_report(shape));
      if (timed.algorithm == "select") row["ranking"] = ranking;
      row["default"] = !by_scan && shape.width == usual && forced.backend.empty();
      row["items"] = shape.width * shape.rows * shape.run;
    }
  }
  const std::vector<compilation> built = compile_offline(gpu, programs);
  for (size_t k = 0; k < built.size(); ++k) {
    if (!built[k].failure.empty())
      throw error(rows[k].value("variant", "") + ": " + built[k].failure);
    for (const listing& kernel : built[k].kernels) {
      if (kernel.kernel == detail::find_algorithm(timed.algorithm).kernel)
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
  const detail::description& device = gpu.described;
  const std::string source = read_source(options.source);
  const std::vector<detail::plan> plans = plans_for(device, forced, {"select"});
  std::vector<detail::program_text> programs;
  programs.reserve(plans.size());
  for (const detail::plan& each : plans)
    programs.push_back(
        {source, author_options(device, {each.backend, each.width}) + " " + options.build_options});
  const std::vector<compilation> built = compile_offline(
      gpu, programs,
      std::filesystem::absolute(std::filesystem::u8path(options.source)).parent_path());
  if (std::all_of(built.begin(), built.end(),
                  [](const auto& each) { return each.kernels.empty(); }))
    throw error(options.source + ": " + built[0].failure);

  json rows = json::array();
  for (size_t k = 0; k < built.size(); ++k) {
    const json target{{"variant", to_string(variant{plans[k].backend, plans[k].width})},
                      {"backend", plans[k].backend},
                      {"width", plans[k].width}};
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
                    {"architecture", lineage_of(gpu.described).architecture},
                    {"ranked_by", measure},
                    {"variants", rows}};
  options.as_json ? print_json(report) : print_table(report);
  for (const json& row : report["variants"]) {
    if (row.value("default", false) && row["spill_bytes"] != 0)
      throw error("the default variant spills");
  }
}

}  // namespace lanepack::cli
