// Whose device it is and of which generation, which OpenCL does not say outright.
#pragma once

#include <string>

#include "device/description.hpp"
#include "device/gpus.hpp"

namespace lanepack::detail {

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
