// The devices in data/devices.json.
#pragma once

#include <nlohmann/json.hpp>

#include "device/description.hpp"
#include "host/tuning/fixture.hpp"

namespace lanepack::detail {

#define LP_RECORDED_FIELDS                                                                      \
  name, vendor, version, extensions, compute_units, max_work_group, local_bytes, shares_memory, \
      fp64, float_subnormals, max_subgroups, pinnable_widths, compute_capability, wave_width,   \
      intel_ip_version

inline nlohmann::json records() { return nlohmann::json::parse(tuning_data().at("devices.json")); }

inline description recorded_device(const std::string& key) {
  const nlohmann::json record = records().at(key);
  description device;
#define LP_READ(field) device.field = record.value(#field, device.field);
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(LP_READ, LP_RECORDED_FIELDS))
#undef LP_READ
  device.platform = record.value("platform", "");
  device.address_bits = record.value("address_bits", device.address_bits);
  device.kind = "gpu";
  device.driver = "22.43.24595";
  return device;
}

/// Of the extensions, it has those that lanepack looks at.
inline nlohmann::json record_of(description device) {
  for (auto at = device.extensions.begin(); at != device.extensions.end();) {
    const bool matters =
        at->find("subgroup") != std::string::npos || *at == "cl_intel_device_attribute_query";
    at = matters ? std::next(at) : device.extensions.erase(at);
  }
  nlohmann::json record;
#define LP_WRITE(field) record[#field] = device.field;
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(LP_WRITE, LP_RECORDED_FIELDS))
#undef LP_WRITE
  return record;
}

}  // namespace lanepack::detail
