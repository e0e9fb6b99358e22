#include "lanepack/device.hpp"

#include "device/finding.hpp"
#include "memory/fork.hpp"
#include "variant/public_description.hpp"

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

device_description describe_device(cl_device_id device) {
  return public_description(detail::describe(detail::loader_api(), device));
}

void device_description::require_own_times() const {
  if (poses_as_a_gpu() || is_simulated) {
    throw error((is_simulated ? "the CPU only simulates " : "the CPU only poses as ") + name +
                ", so its times say nothing of that GPU; run this on the GPU itself, or see "
                "`lanepack tune --offline`");
  }
}

}  // namespace lanepack
