// From the shim's description of a device to the public one.
#pragma once

#include "device/description.hpp"
#include "lanepack/device.hpp"

namespace lanepack::detail {

device_description public_description(const description& device);

}  // namespace lanepack::detail
