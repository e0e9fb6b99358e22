#include "device/targets.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace lanepack::detail {
namespace {

/// In the order of the LP_BACKEND_* numbers.
constexpr std::array backends{"khr_ballot", "khr", "intel", "ptx", "amdgcn", "emulated"};

/// The core subgroup functions are declared from OpenCL C 2.0, or by cl_intel_subgroups.
std::string language_option(const description& device, const std::string& backend) {
  if (backend.rfind("khr", 0) != 0 || device.has("cl_intel_subgroups")) return "-cl-std=CL1.2";
  return device.version.rfind("OpenCL 2.", 0) == 0 ? "-cl-std=CL2.0" : "-cl-std=CL3.0";
}

}  // namespace

unsigned backend_number(const std::string& backend) {
  const auto* found = std::find(backends.begin(), backends.end(), backend);
  if (found == backends.end()) throw error("there is no subgroup back end '" + backend + "'");
  return static_cast<unsigned>(found - backends.begin()) + 1;
}

std::vector<target> candidate_targets(const description& device) {
  std::vector<target> found;
  const auto offer = [&](const char* backend, const std::vector<unsigned>& widths) {
    for (const unsigned width : widths) {
      if (width <= device.max_work_group) found.push_back({backend, width});
    }
  };
  // Where the width cannot be pinned, the probe finds which one the compiler takes.
  const bool pins = !device.pinnable_widths.empty();
  const auto built_in = [&](std::vector<unsigned> widths) {
    const auto missing = [&](unsigned width) {
      return pins && device.pinnable_widths.count(width) == 0;
    };
    widths.erase(std::remove_if(widths.begin(), widths.end(), missing), widths.end());
    return widths;
  };

  if (device.compute_capability >= 30) offer("ptx", {32, 16, 8});
  if (device.wave_width >= 32) offer("amdgcn", {device.wave_width});
  if (device.has("cl_khr_subgroup_ballot")) offer("khr_ballot", built_in({16, 32, 8, 64}));
  if (device.has("cl_intel_subgroups") && pins) offer("intel", built_in({16, 32, 8}));
  if (device.has("cl_khr_subgroups") || device.max_subgroups > 0)
    offer("khr", built_in({16, 32, 8, 64}));
  for (const unsigned width : {32U, 16U, 8U, 64U}) found.push_back({"emulated", width});
  return found;
}

std::string build_options(const description& device, const target& chosen) {
  std::string name = backends.at(backend_number(chosen.backend) - 1);
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  std::string options = language_option(device, chosen.backend) + " -DLP_BACKEND=LP_BACKEND_" +
                        name + " -DLP_WIDTH=" + std::to_string(chosen.width);
  if (chosen.backend == "ptx")
    options += " -DLP_DETAIL_SM=" + std::to_string(device.compute_capability);
  return options;
}

}  // namespace lanepack::detail
