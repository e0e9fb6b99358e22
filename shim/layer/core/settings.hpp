// What `lanepack run` and the layer say to each other.
#pragma once

#include <CL/cl.h>

#include <map>
#include <string>

#include "device/gpus.hpp"

namespace lanepack::detail::layer {

/// A device query that only the layer answers, with a phrase on what it does for that device.
constexpr cl_device_info status_query = 0x6C700001;

constexpr const char* width_variable = "LANEPACK_LAYER_WIDTH";
constexpr const char* kernel_widths_variable = "LANEPACK_LAYER_KERNEL_WIDTHS";  // "a=8 b=64"
constexpr const char* intel_variable = "LANEPACK_LAYER_INTEL";
constexpr const char* like_variable = "LANEPACK_LAYER_LIKE";
constexpr const char* check_variable = "LANEPACK_LAYER_CHECK";
constexpr const char* lockstep_variable = "LANEPACK_LAYER_LOCKSTEP";
constexpr const char* seed_variable = "LANEPACK_LAYER_SEED";
/// Names a file that holds an lp_cpu_report.
constexpr const char* findings_variable = "LANEPACK_LAYER_FINDINGS";

struct settings {
  unsigned width = 0;  // 0 leaves it to the layer.
  bool intel = false;

  // For CPUs alone.
  const device_profile* like = nullptr;
  std::map<std::string, unsigned> kernel_widths;
  unsigned checks = 0;  // An lp_cpu_checks.
  bool lockstep = true;
  unsigned seed = 0;

  bool transforms_cpus() const { return width > 1 || intel || needs_a_cpu(); }
  /// No other device can do what is asked.
  bool needs_a_cpu() const {
    return like != nullptr || checks != 0 || width == 64 || !kernel_widths.empty();
  }
};

/// Throws if the variables ask for what the layer never does.
settings read_settings();

}  // namespace lanepack::detail::layer
