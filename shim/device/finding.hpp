// Finding the loader's devices. See lanepack/device.hpp.
#pragma once

#include "device/description.hpp"

namespace lanepack::detail {

/// Throws if there is none, with advice.
std::vector<cl_device_id> list_devices();
cl_device_id select_device(const std::string& selector);
/// The device's name and, in brackets, its platform's.
std::string full_name(const description& d);

}  // namespace lanepack::detail
