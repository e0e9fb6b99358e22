#include "variant/rules.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "device/architecture.hpp"

namespace lanepack::detail {

void from_json(const nlohmann::json& json, rule& row) {
#define LP_READ(field) row.field = json.value(#field, row.field);
  NLOHMANN_JSON_PASTE(LP_READ, kind, vendor, backend, algorithm, length, least_units,
                      least_item_bytes, why, work_group, subgroups, run_bytes, lane_bytes,
                      lane_items, register_share, local_share, window, patience, groups_per_unit,
                      counters, registers, tickets, atomics)
#undef LP_READ
}

rule find_rule(const description& device, const target& chosen, const workload& work) {
  static const auto* const rules = new std::vector<rule>(
      nlohmann::json::parse(variant_data().at("rules.json")).get<std::vector<rule>>());
  const lineage made = lineage_of(device);
  const auto allows = [](const std::string& wanted, std::string_view given) {
    return wanted.empty() || wanted == given;
  };
  // The last applies to everything.
  rule found = *std::find_if(rules->begin(), rules->end() - 1, [&](const rule& row) {
    return allows(row.kind, device.kind) && allows(row.vendor, made.vendor) &&
           allows(row.backend, chosen.backend) && allows(row.algorithm, work.algorithm) &&
           allows(row.length, length_name(work.size)) && device.compute_units >= row.least_units &&
           work.widest_item >= row.least_item_bytes;
  });

  // Emulated subgroups leave the hardware's width to the compiler, which mostly takes 16.
  const unsigned lanes = chosen.backend == "emulated" ? 16 : chosen.width;
  if (found.subgroups != 0) found.work_group = found.subgroups * lanes;
  if (found.register_share != 0 && made.intel != nullptr)
    found.lane_bytes =
        static_cast<unsigned>(made.intel->register_bytes / found.register_share / lanes);
  return found;
}

}  // namespace lanepack::detail
