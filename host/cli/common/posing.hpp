// A CPU under `lanepack run --like` has a GPU's name, and its own speed.
#pragma once

#include "device/quirks.hpp"
#include "lanepack/error.hpp"

namespace lanepack::cli {

inline bool poses_as_a_gpu(const detail::description& device) {
  return is_transformed(device) && device.kind != "cpu";
}

/// For a command that records times under the device's name.
inline void require_own_times(const detail::description& device) {
  if (poses_as_a_gpu(device)) {
    throw error("the CPU only poses as " + device.name +
                ", so its times say nothing of that GPU; run this on the GPU itself, or see "
                "`lanepack tune --offline`");
  }
}

}  // namespace lanepack::cli
