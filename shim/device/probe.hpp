// Trying a back end on the device before trusting it.
#pragma once

#include <cstdint>
#include <string>

#include "device/targets.hpp"
#include "device/trial.hpp"

namespace lanepack::detail {

struct probe_result {
  bool passed = false;
  std::string reason;  // Why not, in one line.
  bool ran = false;    // If not, the failure may be a passing one.
};

/// The text that `probe` builds.
std::string probe_source();

/// Builds and runs a small kernel with uniform, full subgroups, which cannot crash or hang.
probe_result probe(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                   const description& described, const target& candidate);

/// What the compiler made of a program: the worst over its kernels.
struct kernel_facts {
  /// Only a compiler that cannot pin the width may choose another than was asked for.
  bool has_its_width = true;
  size_t max_work_group = SIZE_MAX;
  /// Registers that were moved to memory, and variables that never got any. Only Intel's GPUs tell.
  std::uint64_t spill_bytes = 0;

  bool suit(size_t work_group) const {
    return has_its_width && work_group <= max_work_group && spill_bytes == 0;
  }
};

/// Whether the facts of a kernel can be other than those it was built to have.
bool may_disappoint(const description& described, const target& chosen);

kernel_facts inspect(const cl_icd_dispatch& api, cl_program program, cl_device_id device,
                     const description& described, const target& chosen);

/// Has a kernel `mapping`, which writes each work-item's subgroup and lane, x running fastest.
std::string mapping_source();

}  // namespace lanepack::detail
