#include "device/architecture.hpp"

#include <algorithm>
#include <regex>

namespace lanepack::detail {
namespace {

bool mentions(const std::string& text, const std::string& pattern) {
  return std::regex_search(text, std::regex(pattern, std::regex::icase));
}

/// Intel's driver 22.43 packs a byte a part; 24.35 has 10, 8 and 14 bits.
unsigned major_and_minor(unsigned packed) {
  return packed >> 22 != 0 ? 100 * (packed >> 22) + (packed >> 14 & 0xff)
                           : 100 * (packed >> 16) + (packed >> 8 & 0xff);
}

const intel_generation* find_generation(const description& device) {
  const auto& all = intel_generations;
  // The older packing numbers Xe-HPG 12.7 and Xe-HPC 12.8.
  unsigned version = major_and_minor(device.intel_ip_version);
  if (device.intel_ip_version >> 22 == 0 && version > 1200) version = version == 1208 ? 1260 : 1250;
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const intel_generation& each) {
    return version != 0 ? version >= each.ip_version : mentions(device.name, each.device_names);
  });
  return found == all.rend() ? nullptr : &*found;
}

const intel_generation& likeliest_generation(const description& device) {
  const bool lacks_simd8 = !device.pinnable_widths.empty() && device.pinnable_widths.count(8) == 0;
  return generation_named(lacks_simd8 ? "Xe2" : "Gen9");
}

}  // namespace

lineage lineage_of(const description& device) {
  if (device.kind == "cpu")
    return {device.platform, device.platform + ", " + std::to_string(device.vector_bits) + "-bit"};
  if (device.compute_capability != 0)
    return {"NVIDIA", "sm_" + std::to_string(device.compute_capability)};
  if (device.wave_width != 0) return {"AMD", "wave" + std::to_string(device.wave_width)};
  if (device.kind != "gpu" || device.vendor.rfind("Intel", 0) != 0) return {device.vendor, {}};
  if (const intel_generation* known = find_generation(device)) return {"Intel", known->name, known};
  return {"Intel", {}, &likeliest_generation(device)};
}

description describe_offline(const std::string& name, unsigned major, unsigned minor) {
  description d;
  d.name = name;
  d.vendor = intel_gpus.vendor;
  d.version = "OpenCL 3.0 NEO";
  d.kind = "gpu";
  d.extensions = {"cl_khr_subgroups", "cl_khr_subgroup_ballot", "cl_khr_subgroup_shuffle",
                  "cl_intel_subgroups", "cl_intel_required_subgroup_size"};
  d.float_subnormals = true;
  d.intel_ip_version = major << 22 | minor << 14;
  const intel_generation& generation = *lineage_of(d).intel;
  d.compute_units = generation.usual_units;
  d.max_work_group = generation.max_work_group;
  d.local_bytes = generation.local_bytes;
  d.max_subgroups = generation.max_work_group / generation.narrowest;
  for (size_t width = generation.narrowest; width <= generation.widest; width *= 2)
    d.pinnable_widths.insert(width);
  return d;
}

}  // namespace lanepack::detail
