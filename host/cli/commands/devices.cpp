#include "commands/devices.hpp"

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "base/system/environment.hpp"
#include "lanepack/check.hpp"
#include "lanepack/kernel.hpp"
#include "lanepack/tuner.hpp"
#include "tuner/report.hpp"

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr std::uint64_t sample_items = 1 << 24;

json probes(const engine& owner) {
  json list = json::array();
  for (const probe_verdict& probed : probe_device(owner)) {
    json entry{{"backend", probed.backend}, {"width", probed.width}, {"passed", probed.passed}};
    if (!probed.passed) entry["reason"] = probed.reason;
    if (probed.whole_subgroups_only)
      entry["fault"] = "wrong with short subgroups or branches, so kernels get it only if forced";
    list.push_back(entry);
  }
  return list;
}

/// What authors' kernels get, and its subgroups and lanes in a work-group of three rows.
json kernels(const engine& owner, const device_description& device) {
  subgroup_target chosen;
  try {
    chosen = find_program_target(owner);
  } catch (const error& refusal) {
    if (!device.miscompiles_branches || !owner.forced().backend.empty()) throw;
    return {{"refusal", refusal.what()}};  // The device still runs the algorithms.
  }
  const size_t rows = std::min<size_t>(3, device.max_work_group);
  const size_t columns = std::min<size_t>(12, device.max_work_group / rows);
  const std::vector<lane_place> places = map_lanes(owner, chosen, columns, rows);
  json mapping = json::array();
  for (size_t k = 0; k < places.size(); ++k)
    mapping[k / columns].push_back({places[k].subgroup, places[k].lane});
  return {{"backend", chosen.backend},
          {"width", chosen.width},
          {"transformed", chosen.is_transformed},
          {"lane_mapping", mapping}};
}

json choice(const engine& owner, const std::string& algorithm, std::uint64_t items) {
  const variant_choice chosen = owner.variant_for(algorithm, sizeof(cl_uint), items);
  json entry{{"algorithm", algorithm}, {"item_bytes", sizeof(cl_uint)}, {"length", chosen.length}};
  entry.update(to_report(chosen));
  entry.update(
      {{"variant", to_string(chosen)}, {"source", chosen.source}, {"reason", chosen.reason}});
  return entry;
}

/// The file's path, and what it holds for this device.
json tuning(const device_description& device) try {
  const auto [ours, stale] = count_tuning_entries(device);
  return {{"path", tuning_file_path()}, {"entries", ours}, {"entries_for_other_drivers", stale}};
} catch (const error& failure) {
  return {{"path", tuning_file_path()}, {"error", failure.what()}};
}

json report(cl_device_id id, size_t index, const variant& forced) {
  const device_description device = describe_device(id);
  json entry{{"index", index},
             {"name", device.name},
             {"platform", device.platform},
             {"kind", device.kind},
             {"version", device.version},
             {"driver", device.driver},
             {"compute_units", device.compute_units},
             {"max_work_group", device.max_work_group},
             {"local_bytes", device.local_bytes},
             {"global_bytes", device.global_bytes},
             {"architecture", device.architecture},
             {"claims", device.claims},
             {"tuning_file", tuning(device)}};
  try {
    const engine owner(id, forced);
    entry["probes"] = probes(owner);
    entry["copy_if"] = choice(owner, "select", sample_items);
    for (const std::string& algorithm : algorithm_names()) {
      for (const std::uint64_t items : {sample_items, std::uint64_t{1}})
        entry["choices"].push_back(choice(owner, algorithm, items));
    }
    if (owner.forced().backend != "vector") entry["kernels"] = kernels(owner, device);
  } catch (const error& failure) {  // One device must not hide the others.
    entry["error"] = failure.what();
  }
  return entry;
}

std::string text(const json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}
std::string target_name(const json& entry) {
  return text(entry["backend"]) + "/" + text(entry["width"]);
}

std::ostream& line(const std::string& label) {
  return std::cout << "  " << std::left << std::setw(17) << label << ' ';
}

void print_choices(const json& device) {
  const json& file = device["tuning_file"];
  if (file.contains("error")) {
    line("tuning") << text(file["error"]) << '\n';
  } else {
    line("tuning") << file["entries"] << " entries for this device and driver in "
                   << text(file["path"]) << '\n';
    if (file["entries"] == 0 && file["entries_for_other_drivers"] != 0)
      line("") << "those for another driver are not used; run `lanepack tune` again\n";
  }
  const json choices = device.value("choices", json::array());
  for (size_t k = 0; k < choices.size(); ++k) {
    const json& chosen = choices[k];
    const std::string name =
        chosen["algorithm"] == "select" ? "copy_if" : text(chosen["algorithm"]);
    line(chosen["length"] == "long" ? name : "")
        << text(chosen["variant"]) << " for " << text(chosen["length"]) << " arrays of uint\n";
    if (chosen["length"] == "short" || choices[k + 1]["reason"] != chosen["reason"])
      line("") << "  " << text(chosen["reason"]) << '\n';
  }
}

void print(const json& device) {
  std::cout << device["index"] << ": " << text(device["name"]) << " (" << text(device["platform"])
            << ")\n";
  line("device") << text(device["kind"]) << ", " << text(device["version"]) << ", driver "
                 << text(device["driver"]) << '\n';
  if (!text(device["architecture"]).empty()) line("family") << text(device["architecture"]) << '\n';
  line("limits") << device["compute_units"] << " compute units, work-groups of "
                 << device["max_work_group"] << ", " << device["local_bytes"]
                 << " bytes of local memory\n";
  if (device["claims"].empty()) line("claims") << "no subgroups\n";
  const char* label = "claims";
  for (const json& claim : device["claims"]) line(std::exchange(label, "")) << text(claim) << '\n';
  label = "probe";
  for (const json& probed : device.value("probes", json::array())) {
    line(std::exchange(label, ""))
        << std::setw(15) << target_name(probed)
        << (probed["passed"] ? "passed" : "failed: " + text(probed["reason"]))
        << (probed.contains("fault") ? "; " + text(probed["fault"]) : "") << '\n';
  }
  if (device.contains("kernels") && device["kernels"].contains("refusal")) {
    line("kernels") << text(device["kernels"]["refusal"]) << '\n';
  } else if (device.contains("kernels")) {
    line("kernels") << target_name(device["kernels"])
                    << (device["kernels"]["transformed"] ? " by the transform" : "")
                    << ", with these subgroup.lane by row:\n";
    for (const json& row : device["kernels"]["lane_mapping"]) {
      line("");
      for (const json& place : row)
        std::cout << std::setw(5) << text(place[0]) + "." + text(place[1]);
      std::cout << '\n';
    }
  }
  print_choices(device);
}

}  // namespace

void print_devices(const target_options& target, bool as_json) {
  const bool one = !target.device.empty() || !detail::environment("LANEPACK_DEVICE").empty();
  const std::vector<cl_device_id> all = devices();
  json reports = json::array();
  std::string failures;
  for (size_t index = 0; index < all.size(); ++index) {
    if (one && all[index] != find_device(target.device)) continue;
    reports.push_back(report(all[index], index, target.forced));
    if (!as_json) print(reports.back());
    if (reports.back().contains("error"))
      failures += (failures.empty() ? "" : "\n") + text(reports.back()["error"]);
  }
  if (as_json) print_json(reports);
  if (!failures.empty()) throw error(failures);
}

}  // namespace lanepack::cli
