#include "tuner/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr int bar_columns = 24;

/// `entry`, with a time and a speed unless it failed.
json with_speed(json entry, double seconds, std::uint64_t bytes) {
  if (seconds == 0) return entry;
  entry["milliseconds"] = seconds * 1e3;
  entry["gigabytes_per_second"] = static_cast<double>(bytes) / seconds / 1e9;
  return entry;
}

double speed_of(const json& row) { return row.value("gigabytes_per_second", 0.0); }

void print_length(const json& length) {
  std::vector<json> rows(length["widths"].begin(), length["widths"].end());
  if (!length["copy"].empty()) rows.push_back(length["copy"]);
  double fastest = 0;
  for (const json& row : rows) fastest = std::max(fastest, speed_of(row));

  std::printf("\n%-48s %9s %7s\n",
              (length["items"].dump() + " items, " + length["rounds"].dump() + " rounds").c_str(),
              "ms", "GB/s");
  for (const json& row : rows) {
    const std::string bar(std::max(std::lround(bar_columns * speed_of(row) / fastest), 1L), '#');
    std::printf("  %-46s %9.4f %7.1f %s\n", row.value("variant", "device copy").c_str(),
                row["milliseconds"].get<double>(), speed_of(row), bar.c_str());
  }
}

void print_choice(const json& length) {
  const json& chosen = length["chosen"];
  const json& usual = length["default"];
  std::printf("  Chosen: %s. ", chosen.value("variant", "").c_str());
  if (chosen["variant"] == usual["variant"]) {
    std::printf("It is the default; none was clearly faster.\n");
  } else if (speed_of(usual) == 0) {
    std::printf("The default failed.\n");
  } else {
    std::printf("The default takes %.2f times as long.\n", speed_of(chosen) / speed_of(usual));
  }
}

}  // namespace

std::string full_name(const variant& shape) {
  return to_string(shape) +
         (shape.backend == "vector" ? "" : ", window " + std::to_string(shape.window));
}

json to_report(const variant& shape) {
  return {{"variant", full_name(shape)},    {"backend", shape.backend}, {"width", shape.width},
          {"work_group", shape.work_group}, {"run", shape.run},         {"rows", shape.rows},
          {"window", shape.window}};
}

json to_report(const tuning_result& found) {
  const device_description& device = found.device;
  json report{{"device", device.name},
              {"platform", device.platform},
              {"driver", device.driver},
              {"algorithm", found.task.algorithm},
              {"item_bytes", found.task.item_bytes}};
  for (const auto& ranking : found.rankings) {
    const auto row = [&](const tuning_result::timed& each) {
      return with_speed(to_report(each.shape), each.seconds, ranking.bytes);
    };
    json length{{"length", ranking.length},
                {"items", ranking.items},
                {"rounds", ranking.rounds},
                {"chosen", row(ranking.chosen)},
                {"default", row(ranking.usual)},
                {"copy", with_speed(json::object(), ranking.copy_seconds,
                                    2 * ranking.items * found.task.item_bytes)}};
    for (const auto& each : ranking.widths) length["widths"].push_back(row(each));
    report["lengths"].push_back(length);
  }
  for (const auto& candidate : found.candidates) {
    json entry = to_report(candidate.shape);
    if (candidate.failure.empty()) {
      for (const double seconds : candidate.seconds) entry["milliseconds"].push_back(seconds * 1e3);
    } else {
      entry["failure"] = candidate.failure;
    }
    report["candidates"].push_back(entry);
  }
  return report;
}

void print_bars(const json& report) {
  std::printf("%s (%s)\n%s of %s-byte items: the best at each width, of %zu candidates\n",
              report.value("device", "").c_str(), report.value("platform", "").c_str(),
              report.value("algorithm", "").c_str(), report["item_bytes"].dump().c_str(),
              report["candidates"].size());
  const std::string undecided = report.value("undecided", "");
  for (const json& length : report["lengths"]) {
    print_length(length);
    if (undecided.empty()) print_choice(length);
  }
  if (!undecided.empty()) std::printf("\nNone is chosen, since %s.\n", undecided.c_str());
}

void print_offline_table(const json& report) {
  const bool executed = report["executed"];
  std::printf("%s (%s), ", report.value("target", "").c_str(),
              report.value("architecture", "").c_str());
  if (executed) {
    std::printf("simulated on %s items, and checked. Times are modelled, for %s.\n\n",
                report["sample_items"].dump().c_str(), report.value("modelled_gpu", "").c_str());
  } else {
    std::printf("compiled and not run: %s.\nThese are static counts, not timings.\n\n",
                report.value("why_not_executed", "").c_str());
  }
  std::printf("%-44s %-20s %5s %13s %9s %s %12s %8s %5s\n", "variant", "kernel", "width",
              "instructions", "per item",
              executed ? " modelled ns/item  DRAM's share  bound       " : " cycles/item",
              "spill bytes", "private", "rank");
  for (const json& row : report["variants"]) {
    std::printf("%-44s ", row.value("variant", "").c_str());
    if (row.contains("failure")) {
      std::printf("%s\n", row.value("failure", "").c_str());
      continue;
    }
    const std::string kernel = row.value("kernel", "") +
                               (row.contains("ranking") ? " by " + row.value("ranking", "") : "");
    std::printf("%-20s %5d %13s %9.2f ", kernel.c_str(), row.value("simd", 0),
                row["instructions"].dump().c_str(), row.value("instructions_per_item", 0.0));
    if (executed) {
      std::printf("%17.4f %12.0f%%  %-12s", row.value("modelled_nanoseconds_per_item", 0.0),
                  100 * row.value("modelled_dram_share", 0.0),
                  row.value("modelled_bound", "").c_str());
    } else if (report["ranked_by"] == "cycles_per_item") {
      std::printf("%12.2f", row.value("cycles_per_item", 0.0));
    } else {
      std::printf("%12s", "-");
    }
    std::printf(" %12d %8d %5d%s\n", row.value("spill_bytes", 0), row.value("private_bytes", 0),
                row.value("rank", 0), row.value("default", false) ? "  default" : "");
  }
}

void print_json(const json& report) {
  std::puts(report.dump(2, ' ', false, json::error_handler_t::replace).c_str());
}

}  // namespace lanepack::cli
