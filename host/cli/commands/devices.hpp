// lanepack devices: what each device claims, what passed the probe, and what was chosen.
#pragma once

#include "common/target_options.hpp"

namespace lanepack::cli {

/// Every device, unless --device or LANEPACK_DEVICE names one.
void print_devices(const target_options& target, bool as_json);

}  // namespace lanepack::cli
