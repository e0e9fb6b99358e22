#include "lanepack/device.hpp"

#include "device/finding.hpp"
#include "memory/fork.hpp"

namespace lanepack {

std::vector<cl_device_id> devices() {
  detail::refuse_fork();
  return detail::list_devices();
}

cl_device_id find_device(const std::string& selector) {
  detail::refuse_fork();
  return detail::select_device(selector);
}

std::string device_name(cl_device_id device) {
  return full_name(detail::describe(detail::loader_api(), device));
}

}  // namespace lanepack
