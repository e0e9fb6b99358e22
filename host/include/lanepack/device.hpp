// Finding a device.
#pragma once

#include <string>
#include <vector>

#include "lanepack/error.hpp"
#include "lanepack/handle.hpp"

namespace lanepack {

/// Every device of every platform. Throws if there is none.
std::vector<cl_device_id> devices();

/// `selector` is an index into `devices()`, "gpu", "cpu", or part of a device's or platform's name
/// in any case. An empty one reads `LANEPACK_DEVICE`. Among several matches, discrete GPUs come
/// first, then integrated ones, and among those alike the device with the most compute units.
cl_device_id find_device(const std::string& selector = {});

/// The device's name and, in brackets, its platform's.
std::string device_name(cl_device_id device);

}  // namespace lanepack
