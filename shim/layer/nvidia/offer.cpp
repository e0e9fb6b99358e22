// What NVIDIA's GPUs get: the header, on warps or parts of them.
#include "layer/nvidia/hooks.hpp"

namespace lanepack::detail::layer::nvidia {

std::optional<offer> make_offer(const description& device) {
  if (device.compute_capability < 30 || device.platform != "NVIDIA CUDA" || has_subgroups(device) ||
      asked.width == 1)
    return std::nullopt;
  offer made;
  if (asked.width == 64) {
    made.status = "has no subgroups of 64 lanes, and is left as it is";
    return made;
  }
  made.width = asked.width != 0 ? asked.width : asked.intel ? 8 : 32;
  made.backend = "LP_BACKEND_PTX";
  made.intel = asked.intel;
  made.compute_capability = device.compute_capability;
  made.status = "gets subgroups of " + std::to_string(made.width) + " lanes";
  if (made.intel) made.status += ", with Intel's extensions";
  if (made.intel && made.width != 8) made.status += "; programs that count on 8 will be wrong";
  return made;
}

}  // namespace lanepack::detail::layer::nvidia
