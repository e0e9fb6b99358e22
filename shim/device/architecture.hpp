// Whose device it is and of which generation, which OpenCL does not say outright.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "device/description.hpp"

namespace lanepack::detail {

struct intel_generation {
  std::string name;
  unsigned ip_version;           // 100 * major + minor of its first member; 0 if never reported.
  std::vector<unsigned> widths;  // Those that its hardware has.
  unsigned register_bytes;       // Of one hardware thread, which runs one subgroup.
  std::uint64_t local_bytes;
  unsigned max_work_group;
  std::string device_names;  // A regular expression, for drivers that report no IP version.
};

/// Oldest first.
const std::vector<intel_generation>& intel_generations();

struct lineage {
  /// Such as "NVIDIA". For a CPU it is the platform, whose compiler matters more than the chip.
  std::string vendor;
  /// Such as "sm_90" or "Gen9"; empty if unknown.
  std::string architecture;
  /// Set for every Intel GPU. An unknown one is taken for the likeliest with its widths.
  const intel_generation* intel = nullptr;
};

lineage lineage_of(const description& device);

/// What Intel's driver would say of a GPU with this IP version.
description describe_offline(const std::string& name, unsigned major, unsigned minor);

}  // namespace lanepack::detail
