// Trying a back end on the device before trusting it.
#pragma once

#include <string>

#include "device/targets.hpp"

namespace lanepack::detail {

struct probe_result {
  bool passed = false;
  std::string reason;  // Why not, in one line.
};

/// Builds and runs a small kernel with uniform, full subgroups, which cannot crash or hang.
probe_result probe(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                   const description& described, const target& candidate);

}  // namespace lanepack::detail
