// What a device says about itself. Plain data, so that tests can describe devices we do not have.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "device/api.hpp"

namespace lanepack::detail {

struct description {
  std::string name;
  std::string vendor;
  std::string platform;
  std::string version;  // CL_DEVICE_VERSION
  std::string driver;
  std::string kind;  // "gpu", "cpu" or "other"
  std::set<std::string> extensions;
  unsigned compute_units = 1;
  size_t max_work_group = 1;
  std::uint64_t local_bytes = 0;
  std::uint64_t global_bytes = 0;
  std::uint64_t max_allocation = 0;
  bool shares_memory = false;  // With the host: a CPU, or an integrated GPU.
  bool has_compiler = true;
  unsigned address_bits = 64;
  bool fp64 = false;
  bool float_subnormals = false;
  bool exact_float_division = false;
  unsigned max_subgroups = 0;        // In a work-group; 0 without core subgroups.
  std::set<size_t> pinnable_widths;  // From cl_intel_required_subgroup_size.
  unsigned compute_capability = 0;   // NVIDIA's, such as 90.
  unsigned wave_width = 0;           // AMD's.
  unsigned intel_ip_version = 0;     // As the driver packs it.
  unsigned vector_bits = 0;          // A CPU's.

  bool has(const std::string& extension) const { return extensions.count(extension) != 0; }
};

/// Why no kernel that includes lanepack's headers builds there. Empty if they do.
std::string why_nothing_builds(const description& device);
/// The same for the algorithms, which need more.
std::string why_no_algorithm_builds(const description& device);

/// Whether `a` makes the better default.
bool is_preferred(const description& a, const description& b);

description describe(const cl_icd_dispatch& api, cl_device_id device);

}  // namespace lanepack::detail
