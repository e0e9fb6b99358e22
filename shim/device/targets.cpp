#include "device/targets.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "device/architecture.hpp"
#include "device/quirks.hpp"

namespace lanepack::detail {
namespace {

/// In the order of the LP_BACKEND_* numbers.
constexpr std::array backends{"khr_ballot", "khr", "intel", "ptx", "amdgcn", "emulated"};

/// The core subgroup functions are declared from OpenCL C 2.0, or by cl_intel_subgroups.
bool needs_newer_language(const description& device, const target& chosen) {
  return uses_built_ins(chosen) && !device.has("cl_intel_subgroups");
}

std::string target_options(const description& device, const target& chosen) {
  std::string name = backends.at(backend_number(chosen.backend) - 1);
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  std::string options =
      "-DLP_BACKEND=LP_BACKEND_" + name + " -DLP_WIDTH=" + std::to_string(chosen.width);
  if (needs_newer_language(device, chosen)) {
    options += device.version.rfind("OpenCL 2.", 0) == 0 ? " -cl-std=CL2.0" : " -cl-std=CL3.0";
  }
  // Clang defines the extension's macro for any SPIR target, whatever the device has.
  if (uses_built_ins(chosen) && !device.has("cl_khr_subgroup_shuffle"))
    options += " -DLP_DETAIL_LACKS_KHR_SHUFFLE";
  if (chosen.backend == "ptx")
    options += " -DLP_DETAIL_SM=" + std::to_string(device.compute_capability);
  if (miscompiles_spilled_shuffles(device)) options += " -igc_opts 'VISAOptions=-nosplitonspill'";
  // Scratch for the largest work-group saves taking turns, which PoCL is slow to compile.
  if (chosen.backend == "emulated" && 8 * device.max_work_group <= device.local_bytes / 8) {
    options += " -DLP_DETAIL_DEVICE_WORK_ITEMS=" + std::to_string(device.max_work_group);
  }
  if (chosen.backend == "emulated" && pocl_version(device) != 0)
    options += " -DLP_DETAIL_POCL=" + std::to_string(pocl_version(device));
  return options;
}

}  // namespace

std::string to_string(const target& chosen) {
  return chosen.backend + "/" + std::to_string(chosen.width);
}

bool has_non_uniform(const description& device, const target& chosen) {
  if (chosen.backend != "khr_ballot") return chosen.backend == "ptx" || chosen.backend == "amdgcn";
  return device.has("cl_khr_subgroup_shuffle") && !needs_whole_uniform_subgroups(device, chosen);
}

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
  // Where the width cannot be pinned, the probe finds which one the compiler takes, and the host
  // asks it of each kernel.
  const bool pins = !device.pinnable_widths.empty();
  const bool has_subgroups = device.has("cl_khr_subgroups") || device.max_subgroups > 0;
  // The header pins an Adreno to half of its wave, which has 128 lanes on most and 64 on the rest.
  const auto khronos_widths = device.has("cl_qcom_reqd_sub_group_size")
                                  ? std::vector<unsigned>{64, 32, 16, 8}
                                  : std::vector<unsigned>{16, 32, 8, 64};
  const intel_generation* intel = lineage_of(device).intel;
  const auto built_in = [&](std::vector<unsigned> widths) {
    const auto missing = [&](unsigned width) {
      if (intel != nullptr && (width < intel->narrowest || width > intel->widest)) return true;

      return pins ? device.pinnable_widths.count(width) == 0 : !has_subgroups;
    };
    widths.erase(std::remove_if(widths.begin(), widths.end(), missing), widths.end());
    return widths;
  };

  if (device.compute_capability >= 30) offer("ptx", {32, 16, 8});
  if (device.wave_width >= 32) offer("amdgcn", {device.wave_width});
  if (device.has("cl_khr_subgroup_ballot")) offer("khr_ballot", built_in(khronos_widths));
  if (device.has("cl_intel_subgroups") && pins) offer("intel", built_in({16, 32, 8}));
  if (has_subgroups) offer("khr", built_in(khronos_widths));
  for (const unsigned width : {32U, 16U, 8U, 64U}) found.push_back({"emulated", width});
  return found;
}

bool agrees(const target& candidate, const target& wanted) {
  return (wanted.backend.empty() || wanted.backend == candidate.backend) &&
         (wanted.width == 0 || wanted.width == candidate.width);
}

std::string list_passing(const std::vector<target>& candidates, const target_test& passes) {
  std::string names;
  for (const target& candidate : candidates) {
    if (passes(candidate)) names += " " + to_string(candidate);
  }
  return names;
}

target choose_target(const description& device, const target& wanted, const target_test& passes) {
  if (const std::string lack = why_nothing_builds(device); !lack.empty())
    throw error(device.name + " cannot build lanepack's headers: " + lack);
  const std::vector<target> candidates = candidate_targets(device);
  for (const target& candidate : candidates) {
    if (wanted.backend.empty() && needs_whole_uniform_subgroups(device, candidate)) continue;
    if (agrees(candidate, wanted) && passes(candidate)) return candidate;
  }
  std::string message = device.name + " has no subgroups";
  if (!wanted.backend.empty()) message += " on the back end '" + wanted.backend + "'";
  if (wanted.width != 0) message += " of width " + std::to_string(wanted.width);
  throw error(message + "; it can run:" + list_passing(candidates, passes));
}

std::string build_options(const description& device, const target& chosen) {
  return (needs_newer_language(device, chosen) ? "" : "-cl-std=CL1.2 ") +
         target_options(device, chosen);
}

std::string author_options(const description& device, const target& chosen, bool trusts_pocl) {
  const bool unoptimised =
      chosen.backend == "emulated" && optimises_barriers_wrongly(device) && !trusts_pocl;
  return target_options(device, chosen) + (unoptimised ? " -cl-opt-disable" : "");
}

}  // namespace lanepack::detail
