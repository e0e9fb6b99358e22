// Finding a device, and what it says of itself.
#pragma once

#include <cstdint>
#include <set>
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

/// What a driver says of a device, and what follows from that. None of it has been tried.
struct device_description {
  std::string name;
  std::string platform;
  /// "gpu", "cpu" or "other".
  std::string kind;
  /// Such as "OpenCL 3.0 CUDA".
  std::string version;
  std::string driver;
  /// As tuning files have it, such as "NVIDIA". For a CPU it is the platform.
  std::string vendor;
  /// Such as "sm_90" or "Gen9"; empty if unknown.
  std::string architecture;
  unsigned compute_units = 0;
  size_t max_work_group = 0;
  std::uint64_t local_bytes = 0;
  std::uint64_t global_bytes = 0;
  /// Of one buffer, in bytes.
  std::uint64_t max_allocation = 0;
  /// Whether it has `double`.
  bool fp64 = false;
  std::set<std::string> extensions;
  /// Its signs of subgroups: "core subgroups", extensions, and such as "sm_90" or "wave64".
  std::vector<std::string> claims;
  /// It is a CPU whose programs go through the compiler transform, under `lanepack run`.
  bool is_transformed = false;
  /// Its compiler gets some kernels wrong that have a subgroup call in a branch.
  bool miscompiles_branches = false;
  /// Its machine code runs in the simulator, under `lanepack run --simulate`.
  bool is_simulated = false;

  /// Under `lanepack run --like`, a CPU has a GPU's name and its own speed.
  bool poses_as_a_gpu() const { return is_transformed && kind != "cpu"; }
  /// Throws if it poses or is simulated, since times must not then be recorded under its name.
  void require_own_times() const;
};

/// Only asks the driver, and builds nothing.
device_description describe_device(cl_device_id device);

}  // namespace lanepack
