#include "variant/public_description.hpp"

#include "device/architecture.hpp"
#include "device/quirks.hpp"

namespace lanepack::detail {
namespace {

std::vector<std::string> claims_of(const description& device) {
  std::vector<std::string> list;
  if (device.max_subgroups > 0) list.emplace_back("core subgroups");
  for (const std::string& extension : device.extensions) {
    if (extension.find("subgroup") != std::string::npos) list.push_back(extension);
  }
  if (device.compute_capability > 0)
    list.push_back("sm_" + std::to_string(device.compute_capability));
  if (device.wave_width > 0) list.push_back("wave" + std::to_string(device.wave_width));
  return list;
}

}  // namespace

device_description public_description(const description& device) {
  const lineage made = lineage_of(device);
  return {device.name,
          device.platform,
          device.kind,
          device.version,
          device.driver,
          made.vendor,
          made.architecture,
          device.compute_units,
          device.max_work_group,
          device.local_bytes,
          device.global_bytes,
          device.max_allocation,
          device.fp64,
          device.extensions,
          claims_of(device),
          is_transformed(device),
          miscompiles_the_emulation(device),
          is_simulated(device)};
}

}  // namespace lanepack::detail
