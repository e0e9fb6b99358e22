#include "layer/intel/mode.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "base/system/environment.hpp"
#include "device/gpus.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail::layer::intel {
namespace {

namespace fs = std::filesystem;

constexpr const char* reads_keys_variable = "NEOReadDebugKeys";

std::string device_id_of(const simulated_gpu& gpu) {
  const auto* profile = std::find_if(device_profiles.begin(), device_profiles.end(),
                                     [&](const auto& each) { return each.target == gpu.target; });
  std::array<char, 8> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), profile->device_id, 16).ptr};
}

std::map<std::string, std::string> driver_keys(const simulated_gpu& gpu) {
  return {
      // Commands go to a file, and only those of a kernel whose name none can have.
      {"SetCommandStreamReceiver", "1"},
      {"UseAubStream", "0"},
      {"AUBDumpCaptureFileName", "/dev/null"},
      {"AUBDumpSubCaptureMode", "1"},
      {"AUBDumpFilterKernelName", "-"},
      {"EnableTimestampPacket", "0"},  // In this mode it would never free one.
      {"EnableLEO", "0"},              // OpenCL over Level Zero, which has keys of its own.

      {"ProductFamilyOverride", gpu.product},
      {"HardwareInfoOverride", gpu.slices_subslices_and_eus},
      {"OverrideRevision", gpu.revision},
      {"ForceDeviceId", device_id_of(gpu)},
      {"ForcePipeSupport", "0"},

      // The driver leaves every copy to its GPU, and so never writes to the program's memory.
      {"DisableZeroCopyForBuffers", "1"},
      {"DoCpuCopyOnReadBuffer", "0"},
      {"DoCpuCopyOnWriteBuffer", "0"},
      {"EnableCopyWithStagingBuffers", "0"},
      {"EnableBlitterOperationsSupport", "0"},

      // A real GPU's cache of programs is neither read nor written.
      {"NEO_CACHE_PERSISTENT", "0"},
      {"cl_cache_dir", "/dev/null"},
  };
}

/// The driver reads such a file in place of the environment.
void refuse_config_files() {
  for (const char* name : {"igdrcl.config", "neo.config"}) {
    if (std::error_code unreadable; fs::exists(name, unreadable)) {
      throw error(fs::absolute(name).string() +
                  " would choose the mode of Intel's driver; move it, or run in another folder");
    }
  }
}

}  // namespace

std::string find_driver(const simulated_gpu& gpu) {
  if (std::string chosen = environment(driver_variable); !chosen.empty()) return chosen;
  // Drivers after 24.35 lack Gen9, for which that one stays as the "legacy" driver.
  std::set<std::pair<bool, std::string>> found;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator("/etc/OpenCL/vendors", missing)) {
    std::string library;
    std::getline(std::ifstream(file), library);
    if (library.find("libigdrcl") == std::string::npos) continue;
    const bool is_legacy = library.find("legacy") != std::string::npos;
    found.emplace(is_legacy != (gpu.isa == simulator::family::gen9), library);
  }
  if (found.empty()) throw error("--simulate needs Intel's GPU driver: install intel-opencl-icd");
  return found.begin()->second;
}

void export_driver_keys(const simulated_gpu& gpu) {
  refuse_config_files();
  setenv(reads_keys_variable, "0", 1);
  for (const auto& [key, value] : driver_keys(gpu)) {
    // A key with a prefix would come first.
    for (const char* prefix : {"NEO_", "NEO_OCL_", "NEO_L0_"}) unsetenv((prefix + key).c_str());
    setenv(key.c_str(), value.c_str(), 1);
  }
}

void* open_driver(const simulated_gpu& gpu) {
  const std::string library = find_driver(gpu);
  if (dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr)
    throw error("this process has already loaded " + library + ", in a mode that is not known");
  export_driver_keys(gpu);  // The program may have changed its environment, or its folder.
  setenv(reads_keys_variable, "1", 1);
  void* handle = dlopen(library.c_str(), RTLD_LAZY);
  setenv(reads_keys_variable, "0", 1);
  if (handle == nullptr) throw error(std::string("cannot load Intel's GPU driver: ") + dlerror());
  return handle;
}

}  // namespace lanepack::detail::layer::intel
