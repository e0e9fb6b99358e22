// The back ends and widths that a device may be able to run.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "device/description.hpp"

namespace lanepack::detail {

/// Those that lanepack gives a device, by the layer or by the transform.
inline constexpr std::array subgroup_extensions{"cl_khr_subgroups",
                                                "cl_khr_subgroup_ballot",
                                                "cl_khr_subgroup_clustered_reduce",
                                                "cl_khr_subgroup_extended_types",
                                                "cl_khr_subgroup_non_uniform_arithmetic",
                                                "cl_khr_subgroup_non_uniform_vote",
                                                "cl_khr_subgroup_rotate",
                                                "cl_khr_subgroup_shuffle",
                                                "cl_khr_subgroup_shuffle_relative"};

struct target {
  std::string backend;
  unsigned width = 0;
};

/// For example "ptx/32".
std::string to_string(const target& chosen);

/// Whether the subgroups are the driver's own, and not made by lanepack.
inline bool uses_built_ins(const target& chosen) {
  return chosen.backend == "khr_ballot" || chosen.backend == "khr" || chosen.backend == "intel";
}

/// The value of `LP_NON_UNIFORM` in a kernel built for this target.
bool has_non_uniform(const description& device, const target& chosen);

/// The value of `LP_BACKEND` in a kernel built for this back end. Throws if there is none such.
unsigned backend_number(const std::string& backend);

/// What the device claims, less what is known to be broken, likeliest to be fastest first.
/// Drivers advertise what they lack, so a native candidate counts only once it passes `probe`.
std::vector<target> candidate_targets(const description& device);

using target_test = std::function<bool(const target&)>;

/// Whether `candidate` has the back end and width of `wanted`, as far as that gives them.
bool agrees(const target& candidate, const target& wanted);

/// The names of the candidates that pass, each after a space.
std::string list_passing(const std::vector<target>& candidates, const target_test& passes);

/// The target for an author's kernel, whose shapes and control flow are unknown: the first
/// candidate that agrees with `wanted` and `passes`. One with a known fault is taken only if
/// `wanted` names its back end. Throws if there is none, and lists those that pass.
target choose_target(const description& device, const target& wanted, const target_test& passes);

/// The options that build "lanepack/subgroup.h" for exactly this target.
std::string build_options(const description& device, const target& chosen);

/// The same for any legal kernel. They leave the language version open if the target needs none in
/// particular. `trusts_pocl` is for a program that defines LP_TRUST_POCL.
std::string author_options(const description& device, const target& chosen,
                           bool trusts_pocl = false);

}  // namespace lanepack::detail
