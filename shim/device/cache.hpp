// The disk cache of a device's probes and programs.
#pragma once

#include "base/disk_cache.hpp"
#include "base/system/environment.hpp"
#include "device/quirks.hpp"

namespace lanepack::detail {

/// All that tells one device, driver and compiler from another.
inline std::vector<std::string> identity_of(const description& device) {
  std::vector<std::string> parts{device.name, device.platform, device.version, device.driver,
                                 std::to_string(device.vector_bits)};
  parts.insert(parts.end(), device.extensions.begin(), device.extensions.end());
  // A binary keeps the options that the environment gave its compiler.
  for (const char* name :
       {"POCL_EXTRA_BUILD_FLAGS", "POCL_LLVM_CPU_NAME", "POCL_KERNELLIB_NAME",
        "POCL_WORK_GROUP_METHOD", "POCL_FULL_REPLICATION_THRESHOLD", "AMD_OCL_BUILD_OPTIONS",
        "AMD_OCL_BUILD_OPTIONS_APPEND", "IGC_ExtraOCLOptions", "InjectApiBuildOptions"}) {
    if (const std::string value = environment(name); !value.empty())
      parts.push_back(name + ("=" + value));
  }
  return parts;
}

inline disk_cache cache_for(const description& device) {
  // With its own cache off, PoCL unpacks a binary into a folder that the binary names, and deletes
  // that under any other process which has loaded the same one.
  const bool unsafe = pocl_version(device) != 0 && environment("POCL_KERNEL_CACHE") == "0";
  return unsafe ? disk_cache() : disk_cache(identity_of(device));
}

}  // namespace lanepack::detail
