#include "commands/devices.hpp"

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "base/system/environment.hpp"
#include "call/engine_state.hpp"
#include "device/architecture.hpp"
#include "device/probe.hpp"
#include "device/quirks.hpp"
#include "lanepack/kernel.hpp"
#include "tuner/report.hpp"
#include "variant/tuning_file.hpp"

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr std::uint64_t sample_items = 1 << 24;

json claims(const detail::description& device) {
  json list = json::array();
  if (device.max_subgroups > 0) list.push_back("core subgroups");
  for (const std::string& extension : device.extensions) {
    if (extension.find("subgroup") != std::string::npos) list.push_back(extension);
  }
  if (device.compute_capability > 0)
    list.push_back("sm_" + std::to_string(device.compute_capability));
  if (device.wave_width > 0) list.push_back("wave" + std::to_string(device.wave_width));
  return list;
}

json probes(detail::engine_state& state) {
  json list = json::array();
  for (const detail::target& candidate : candidate_targets(state.described)) {
    const detail::probe_result probed = state.variants.probed(candidate);
    json entry{
        {"backend", candidate.backend}, {"width", candidate.width}, {"passed", probed.passed}};
    if (!probed.passed) entry["reason"] = probed.reason;
    if (needs_whole_uniform_subgroups(state.described, candidate)) {
      entry["fault"] = "wrong with short subgroups or branches, so kernels get it only if forced";
    }
    list.push_back(entry);
  }
  return list;
}

/// What authors' kernels get, and its subgroups and lanes in a work-group of three rows.
json kernels(const engine& owner) {
  const detail::description& device = owner.detail_state().described;
  const subgroup_target chosen = find_subgroup_target(owner);
  const size_t rows = std::min<size_t>(3, device.max_work_group);
  const detail::shape group{std::min<size_t>(12, device.max_work_group / rows), rows};
  const auto places = lane_mapping(detail::loader_api(), owner.context(), owner.device(), device,
                                   {chosen.backend, chosen.width}, group);
  json mapping = json::array();
  for (size_t k = 0; k < places.size(); ++k)
    mapping[k / group.x].push_back({places[k].subgroup, places[k].lane});
  return {{"backend", chosen.backend}, {"width", chosen.width}, {"lane_mapping", mapping}};
}

json choice(detail::engine_state& state, const char* algorithm, std::uint64_t items) {
  const detail::plan chosen = detail::task{algorithm}.settled(state, items);
  json entry{{"algorithm", algorithm},
             {"item_bytes", sizeof(cl_uint)},
             {"length", detail::length_name(items)}};
  entry.update(to_report(chosen));
  entry.update(
      {{"variant", to_string(chosen)}, {"source", chosen.source}, {"reason", chosen.reason}});
  return entry;
}

/// The file's path, and what it holds for this device.
json tuning(const detail::description& device) {
  const detail::tuning_file file;
  size_t ours = 0;
  size_t stale = 0;
  try {
    for (const detail::tuning_entry& entry : file.read()) {
      if (entry.device == device.name) ++(entry.driver == device.driver ? ours : stale);
    }
  } catch (const error& failure) {
    return {{"path", file.path().u8string()}, {"error", failure.what()}};
  }
  return {
      {"path", file.path().u8string()}, {"entries", ours}, {"entries_for_other_drivers", stale}};
}

json report(cl_device_id id, size_t index, const variant& forced) {
  const detail::description device = detail::describe(detail::loader_api(), id);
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
             {"architecture", lineage_of(device).architecture},
             {"claims", claims(device)},
             {"tuning_file", tuning(device)}};
  try {
    const engine owner(id, forced);
    entry["probes"] = probes(owner.detail_state());
    entry["copy_if"] = choice(owner.detail_state(), "select", sample_items);
    for (const detail::algorithm* each : detail::algorithms()) {
      for (const std::uint64_t items : {sample_items, std::uint64_t{1}})
        entry["choices"].push_back(choice(owner.detail_state(), each->name, items));
    }
    if (owner.detail_state().variants.forced().backend != "vector")
      entry["kernels"] = kernels(owner);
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
  if (device.contains("kernels")) {
    line("kernels") << target_name(device["kernels"]) << ", with these subgroup.lane by row:\n";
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
