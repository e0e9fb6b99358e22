// The back ends and widths that a device may be able to run.
#pragma once

#include <string>
#include <vector>

#include "device/description.hpp"

namespace lanepack::detail {

struct target {
  std::string backend;
  unsigned width = 0;
};

/// The value of `LP_BACKEND` in a kernel built for this back end. Throws if there is none such.
unsigned backend_number(const std::string& backend);

/// What the device claims, less what is known to be broken, likeliest to be fastest first.
/// Drivers advertise what they lack, so a native candidate counts only once it passes `probe`.
std::vector<target> candidate_targets(const description& device);

/// The options that build "lanepack/subgroup.h" for exactly this target.
std::string build_options(const description& device, const target& chosen);

}  // namespace lanepack::detail
