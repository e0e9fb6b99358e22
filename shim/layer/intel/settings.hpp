// What `lanepack run --simulate` and the simulator's library say to each other.
#pragma once

#include <string>
#include <string_view>

#include "simulator/decode/family.hpp"
#include "simulator/machine/settings.hpp"

namespace lanepack::detail::layer::intel {

constexpr const char* target_variable = "LANEPACK_SIMULATE";
constexpr const char* forced_width_variable = "LANEPACK_SIMULATE_WIDTH";
constexpr const char* schedule_variable = "LANEPACK_SIMULATE_SEED";
constexpr const char* most_instructions_variable = "LANEPACK_SIMULATE_MAX_INSTRUCTIONS";
/// Names a file that gets a byte for each failure.
constexpr const char* failures_variable = "LANEPACK_SIMULATE_FAILURES";
/// Names the folder of a `simulator::report`.
constexpr const char* records_variable = "LANEPACK_SIMULATE_RECORDS";
/// The user's choice of Intel's library.
constexpr const char* driver_variable = "LANEPACK_INTEL_DRIVER";

struct simulated_gpu {
  std::string_view target;  // As in `device_profiles`.
  simulator::family isa;
  std::string_view generation;
  // As Intel's driver takes them.
  const char* product;
  const char* slices_subslices_and_eus;
  const char* revision;
};

struct simulation {
  const simulated_gpu* gpu = nullptr;
  unsigned width = 0;  // Of kernels that require none. 0 leaves it to the compiler.
  simulator::settings how;
};

/// Throws `error` for an unknown target.
const simulated_gpu& gpu_named(const std::string& target);

/// Throws `error` if the variables ask for what cannot be simulated.
simulation read_simulation();

}  // namespace lanepack::detail::layer::intel
